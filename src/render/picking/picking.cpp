#include "ved/render/picking.hpp"

#include "render/picking/hits.hpp"
#include "render/pipeline/clipping.hpp"
#include "render/pipeline/frame.hpp"

namespace ved {
namespace {

using render::Cluster;
using render::VisibleCluster;

/// The clusters that may have something to pick within a box of the screen.
class Search {
 public:
  Search(const PreparedScene& scene, const Frame& frame, const ScreenBox& box, Reach reach)
      : box_(box),
        pixels_(pixels_around(box, frame.camera.size)),
        view_(scene, frame.camera, pixels_) {
    const Frame::Buffers& buffers = frame.buffers();
    if (reach == Reach::visible && buffers.solid && !buffers.visibility.empty())
      visibility_ = &buffers.visibility;
  }

  /// Calls `visit(visible)` with `dots` projected.
  template <class Visit>
  void for_clusters(const Visit& visit) {
    for (const VisibleCluster& visible : view_.visible_clusters) {
      if (visibility_ != nullptr && visibility_->hides(projector(), visible, pixels_)) continue;
      dots.project(projector(), visible);
      visit(visible);
    }
  }

  const render::Projector& projector() const { return view_.projector; }
  bool holds(const Vec3& point) const {
    return point.x >= box_.min.x && point.x <= box_.max.x && point.y >= box_.min.y &&
           point.y <= box_.max.y && point.x > -2 * render::Projector::guard_band;
  }
  bool reaches_dot(const VisibleCluster& visible, std::size_t dot) const {
    return visibility_ == nullptr || visibility_->shows_dot(projector(), visible, dot, dots[dot]);
  }
  bool reaches_edge(const VisibleCluster& visible, std::size_t edge, const Vec3& point) const {
    return visibility_ == nullptr || visibility_->shows_edge(projector(), visible, edge, point);
  }
  bool reaches_polygon(const VisibleCluster& visible, PolygonId polygon, const Vec3& point) const {
    return visibility_ == nullptr || visibility_->shows(projector(), point) ||
           visibility_->shows_polygon(visible.placement->first_number + polygon, point);
  }

  /// The point of a segment in the scene that is nearest to a pixel.
  std::optional<Vec3> nearest_on(const VisibleCluster& visible, const Vec3& from, const Vec3& to,
                                 const Vec2& pixel) const {
    const auto ends = render::project_segment(projector(), visible.placement->to_view(from),
                                              visible.placement->to_view(to));
    if (!ends) return std::nullopt;
    const auto& [start, end] = *ends;
    const Vec2 along(end - start);
    if (glm::dot(along, along) < 1e-12) return start.z > end.z ? start : end;
    const double share = glm::dot(pixel - Vec2(start), along) / glm::dot(along, along);
    return start + (end - start) * std::clamp(share, 0.0, 1.0);
  }

  render::ScreenDots dots;

 private:
  static PixelBox pixels_around(const ScreenBox& box, Size size) {
    const Vec2 limit = Vec2(size.width, size.height) + render::Projector::guard_band;
    const glm::ivec2 low(glm::clamp(box.min, -limit, limit));
    const glm::ivec2 high(glm::clamp(box.max, -limit, limit));
    return PixelBox{low.x, low.y, high.x, high.y}.grown(2);
  }

  ScreenBox box_;
  PixelBox pixels_;
  render::View view_;
  const render::VisibilityBuffer* visibility_ = nullptr;
};

/// Keeps the offer that is nearest to a pixel or, of those in line, to the eye.
template <class Element>
class Closest {
 public:
  Closest(const Vec2& pixel, double radius) : pixel_(pixel), radius_(radius) {}

  bool wants(const Vec3& point) const {
    constexpr double in_line = 0.01;
    const double distance = glm::distance(Vec2(point), pixel_);
    if (distance > radius_) return false;
    if (cluster == nullptr) return true;
    return std::abs(distance - distance_) <= in_line ? point.z > nearness_ : distance < distance_;
  }
  void take(const Vec3& point, const VisibleCluster& visible, const Element& element) {
    found = {visible.placement->id, element};
    cluster = visible.cluster;
    occurrence = visible.placement->occurrence;
    distance_ = glm::distance(Vec2(point), pixel_);
    nearness_ = point.z;
  }

  Ref<Element> found{};
  const Cluster* cluster = nullptr;  ///< Of what was found; null until then.
  OccurrenceId occurrence = first_occurrence;

 private:
  Vec2 pixel_;
  double radius_;
  double distance_ = 0;
  double nearness_ = 0;
};

ScreenBox box_around(const Vec2& pixel, double radius) { return {pixel - radius, pixel + radius}; }

Edge edge_of(const Cluster& cluster, std::size_t edge) {
  return Edge::between(cluster.dots[cluster.edges[edge].a], cluster.dots[cluster.edges[edge].b]);
}

/// Selects what `collect(visible, list)` finds in each cluster.
template <class Element, class Collect>
Selection select_from(Search& search, SelectMode mode, const Collect& collect) {
  std::map<ObjectId, std::vector<Element>> found;
  search.for_clusters([&](const VisibleCluster& visible) {
    const render::Placement& seen = *visible.placement;
    const InstancedCopy* copy =
        mode == SelectMode::objects ? copy_at(*seen.object, seen.occurrence) : nullptr;
    collect(visible, found[copy != nullptr ? copy->instance : seen.id]);
  });
  Selection selection{mode};
  for (auto& [object, elements] : found) {
    if (mode != SelectMode::objects) {
      selection.set(object, std::move(elements));
    } else if (!elements.empty()) {
      selection.add_object(object);
    }
  }
  return selection;
}

}  // namespace

std::optional<Hit<DotId>> Picker::dot_near(const Vec2& pixel, double radius, Reach reach) const {
  Search search(scene_, frame_, box_around(pixel, radius), reach);
  Closest<DotId> closest(pixel, radius);
  search.for_clusters([&](const VisibleCluster& visible) {
    for (std::size_t dot = 0; dot < visible.cluster->dots.size(); ++dot) {
      const Vec3 point = search.dots[dot];
      if (closest.wants(point) && search.reaches_dot(visible, dot)) {
        closest.take(point, visible, visible.cluster->dots[dot]);
      }
    }
  });
  if (closest.cluster == nullptr) return std::nullopt;
  return render::hit_on(scene_.scene(), closest.found, {*closest.cluster, closest.occurrence});
}

std::optional<Hit<Edge>> Picker::edge_near(const Vec2& pixel, double radius, Reach reach) const {
  Search search(scene_, frame_, box_around(pixel, radius), reach);
  Closest<Edge> closest(pixel, radius);
  search.for_clusters([&](const VisibleCluster& visible) {
    const Cluster& cluster = *visible.cluster;
    for (std::size_t edge = 0; edge < cluster.edges.size(); ++edge) {
      const auto [a, b] = cluster.edges[edge];
      const Vec2 from(search.dots[a]);
      const Vec2 to(search.dots[b]);
      const Vec2 in_box = glm::clamp(pixel, glm::min(from, to), glm::max(from, to));
      if (!visible.needs_clipping && glm::distance(in_box, pixel) > radius) continue;
      const auto point =
          search.nearest_on(visible, cluster.position(a), cluster.position(b), pixel);
      if (point && closest.wants(*point) && search.reaches_edge(visible, edge, *point)) {
        closest.take(*point, visible, edge_of(cluster, edge));
      }
    }
  });
  if (closest.cluster == nullptr) return std::nullopt;
  return render::hit_on(scene_.scene(), closest.found, {*closest.cluster, closest.occurrence},
                        frame_.camera.ray_through(pixel));
}

std::optional<Hit<PolygonId>> Picker::polygon_near(const Vec2& pixel, double radius) const {
  Search search(scene_, frame_, box_around(pixel, radius), Reach::visible);
  Closest<PolygonId> closest(pixel, radius);
  const auto offer_strays = [&](const VisibleCluster& visible) {
    for (const render::LocalPolygon stray : visible.cluster->strays) {
      const PolygonId polygon = visible.cluster->polygons[stray];
      const Outline ends(visible.placement->object->mesh, polygon);
      const auto point = search.nearest_on(visible, ends[0], ends[ends.size() - 1], pixel);
      if (point && closest.wants(*point) && search.reaches_polygon(visible, polygon, *point)) {
        closest.take(*point, visible, polygon);
      }
    }
  };
  search.for_clusters(offer_strays);

  const glm::ivec2 at(glm::floor(glm::clamp(pixel, -1.0, static_cast<double>(max_frame_side))));
  const Ray ray = frame_.camera.ray_through(pixel);
  if (closest.cluster != nullptr)
    return render::hit_on(scene_.scene(), closest.found, closest.occurrence, ray);
  const Frame::Buffers& buffers = frame_.buffers();
  const std::uint32_t number = buffers.solid ? buffers.number_at(at.x, at.y)
                                             : render::probe_number(scene_, frame_, at.x, at.y);
  if (number == 0) return std::nullopt;
  return render::hit_on(scene_.scene(), buffers.numbering.polygon(number),
                        buffers.numbering.occurrence(number), ray);
}

Selection Picker::in_box(const ScreenBox& box, SelectMode mode, Reach reach) const {
  Search search(scene_, frame_, {glm::min(box.min, box.max), glm::max(box.min, box.max)}, reach);
  if (mode == SelectMode::edges) {
    return select_from<Edge>(search, mode,
                             [&](const VisibleCluster& visible, std::vector<Edge>& edges) {
                               const Cluster& cluster = *visible.cluster;
                               for (std::size_t edge = 0; edge < cluster.edges.size(); ++edge) {
                                 const Vec3 from = search.dots[cluster.edges[edge].a];
                                 const Vec3 to = search.dots[cluster.edges[edge].b];
                                 if (search.holds(from) && search.holds(to) &&
                                     search.reaches_edge(visible, edge, (from + to) / 2.0)) {
                                   edges.push_back(edge_of(cluster, edge));
                                 }
                               }
                             });
  }
  if (mode == SelectMode::polygons) {
    return select_from<PolygonId>(search, mode, [&](const VisibleCluster& visible, auto& polygons) {
      const render::Placement& placement = *visible.placement;
      for (const PolygonId polygon : visible.cluster->polygons) {
        const Vec3 middle = center(Outline(placement.object->mesh, polygon));
        const auto point = render::project_point(search.projector(), placement.to_view(middle));
        if (point && search.holds(*point) && search.reaches_polygon(visible, polygon, *point)) {
          polygons.push_back(polygon);
        }
      }
    });
  }
  return select_from<DotId>(
      search, mode, [&](const VisibleCluster& visible, std::vector<DotId>& dots) {
        for (std::size_t dot = 0; dot < visible.cluster->dots.size(); ++dot) {
          if (search.holds(search.dots[dot]) && search.reaches_dot(visible, dot)) {
            dots.push_back(visible.cluster->dots[dot]);
          }
        }
      });
}

std::vector<ScreenDot> Picker::spread_dots(double spacing, Reach reach) const {
  const Vec2 size(frame_.camera.size.width, frame_.camera.size.height);
  Search search(scene_, frame_, {Vec2(0), size}, reach);
  const double per_pixel = 1 / std::max(spacing, 1.0);
  const glm::ivec2 squares = glm::ivec2(size * per_pixel) + 1;
  std::vector<ScreenDot> dots;
  std::vector<double> nearness;
  std::vector<int> places(static_cast<std::size_t>(squares.x) * squares.y, -1);
  search.for_clusters([&](const VisibleCluster& visible) {
    for (std::size_t dot = 0; dot < visible.cluster->dots.size(); ++dot) {
      const Vec3 point = search.dots[dot];
      if (!search.holds(point)) continue;
      const glm::ivec2 square(Vec2(point) * per_pixel);
      int& place = places[square.y * squares.x + square.x];
      // The nearest to the eye has the square. Among a crowd, any will do.
      if (place >= 0 && (visible.spacing < render::crowded_spacing || point.z <= nearness[place]))
        continue;
      if (!search.reaches_dot(visible, dot)) continue;
      if (place < 0) {
        place = static_cast<int>(dots.size());
        dots.emplace_back();
        nearness.emplace_back();
      }
      dots[place] = {{visible.placement->id, visible.cluster->dots[dot]}, Vec2(point)};
      nearness[place] = point.z;
    }
  });
  return dots;
}

}  // namespace ved
