#include "ops/tidy/reduce/symmetry.hpp"

#include <map>

#include "ved/geometry/box_tree.hpp"
#include "ved/geometry/predicates.hpp"

namespace ved::ops::reduction {
namespace {

Bounds box_around(const Vec3& point, double reach) { return {point - reach, point + reach}; }

/// A body's triangles, to look up by place. Two halves are seldom cut into the same triangles, so
/// it is their surfaces that are compared.
class BodySurface {
 public:
  struct Patch {
    std::array<Vec3, 3> corners;
    Vec3 normal;
    double area = 0;
    const Facet* facet = nullptr;
  };

  void add(const Polyhedron& shape, const Facet& facet) {
    Patch patch{.facet = &facet};
    for (int i = 0; i < 3; ++i) {
      const Vertex& vertex = shape.vertices[facet.corners[i]];
      box.add(patch.corners[i] = vertex.at);
      is_free = is_free && !vertex.fixed;
    }
    const Vec3 vector = area_vector(patch.corners);
    patch.normal = unit_or_zero(vector);
    patch.area = glm::length(vector);
    area += patch.area;
    if (patch.area > 0) patches.push_back(patch);
  }

  bool holds_image_of(const BodySurface& other, const Mirror& plane, std::span<const Vec3> colors,
                      double tolerance, const Progress* progress) {
    constexpr double stray_share = 5e-4;
    constexpr double like_colors = 0.08;
    // A warped quad that is split the other way lies so much higher, for its size.
    constexpr double bulge = 0.15;
    if (!tree_) {
      std::vector<Bounds> boxes(patches.size());
      for (std::size_t i = 0; i < patches.size(); ++i) {
        for (const Vec3& corner : patches[i].corners) boxes[i].add(corner);
      }
      tree_.emplace(boxes, progress);
    }
    double stray = 0;
    for (const Patch& patch : watched(other.patches, progress)) {
      const auto& [a, b, c] = patch.corners;
      const Vec3 point = plane.reflect((a + b + c) / 3.0);
      const Vec3 normal = plane.reflect_direction(patch.normal);
      const double reach = std::min(tolerance + bulge * std::sqrt(patch.area), 5 * tolerance);
      const auto matches = [&](std::uint32_t number) {
        const Patch& image = patches[number];
        const Vec3 shares = barycentric(image.corners, point);
        const double agreement = glm::dot(image.normal, normal);
        const int side = agreement < 0 ? 1 : 0;
        return (agreement > 0.5 || (agreement < -0.5 && image.facet->two_sided())) &&
               std::min({shares.x, shares.y, shares.z}) > -0.15 &&
               std::abs(glm::dot(point - image.corners[0], image.normal)) <= reach &&
               (&other == this || image.facet->weight == patch.facet->weight) &&
               glm::distance(colors[image.facet->colors[side]], colors[patch.facet->colors[0]]) <
                   like_colors;
      };
      if (!tree_->any_near(box_around(point, reach), matches)) stray += patch.area;
      if (stray > stray_share * other.area) return false;
    }
    return true;
  }

  std::vector<Patch> patches;
  Bounds box;
  double area = 0;
  bool is_free = true;

 private:
  std::optional<BoxTree> tree_;
};

bool are_images(const Bounds& one, const Bounds& other, const Mirror& plane, double tolerance) {
  Bounds image;
  image.add(plane.reflect(one.min));
  image.add(plane.reflect(one.max));
  return glm::distance(image.min, other.min) + glm::distance(image.max, other.max) <= tolerance;
}

class Folder {
 public:
  Folder(Polyhedron& shape, const Mirror& plane)
      : shape_(shape),
        plane_(plane),
        axis_(index_of(plane.axis)),
        tolerance_(1e-4 * glm::length(shape.bounds().size())),
        facets_of_(shape.bodies.size()) {
    for (const FacetId id : shape.living()) facets_of_[shape.facets[id].body].push_back(id);
  }

  void fold(BodyId body, BodyId twin, const Progress* progress) {
    if (body == twin && has_a_fin(body)) return;
    find_twin_dots(body, twin, progress);
    shape_.bodies[body].twin = twin;
    if (body != twin) {
      for (const FacetId id : facets_of_[twin]) shape_.facets[id].corners.clear();
      return;
    }
    shape_.bodies[body].seam = plane_;
    for (const VertexId id : vertices_of(body)) {
      Vertex& vertex = shape_.vertices[id];
      vertex.on_seam = side_of(id) == 0;
      if (vertex.on_seam) vertex.at[axis_] = plane_.at;
    }
    for (const FacetId id : watched(facets_of_[body], progress)) halve(id);
  }

 private:
  int side_of(VertexId id) const {
    const double height = shape_.vertices[id].at[axis_] - plane_.at;
    return height > tolerance_ ? 1 : height < -tolerance_ ? -1 : 0;
  }

  /// A facet in the plane itself has no half.
  bool has_a_fin(BodyId body) const {
    return std::ranges::any_of(facets_of_[body], [&](FacetId id) {
      return std::ranges::all_of(shape_.facets[id].corners,
                                 [&](VertexId corner) { return side_of(corner) == 0; });
    });
  }

  Ring vertices_of(BodyId body) const {
    Ring all;
    for (const FacetId id : facets_of_[body])
      all.insert(all.end(), shape_.facets[id].corners.begin(), shape_.facets[id].corners.end());
    std::ranges::sort(all);
    all.erase(std::unique(all.begin(), all.end()), all.end());
    return all;
  }

  /// Tells apart the vertices of pieces that touch.
  Vec3 surroundings_of(VertexId id) const {
    Vec3 sum(0);
    for (const FacetId facet : shape_.vertices[id].facets) {
      const Ring& ring = shape_.facets[facet].corners;
      sum += shape_.vertices[after(ring, place_in(ring, id))].at;
    }
    return sum / static_cast<double>(shape_.vertices[id].facets.size());
  }

  void find_twin_dots(BodyId body, BodyId twin, const Progress* progress) {
    const Ring candidates = vertices_of(twin);
    std::vector<Bounds> boxes;
    for (const VertexId id : candidates) boxes.push_back(box_around(shape_.vertices[id].at, 0));
    const BoxTree tree(boxes, progress);
    for (const VertexId id : watched(vertices_of(body), progress)) {
      const Vec3 point = plane_.reflect(shape_.vertices[id].at);
      const Vec3 surroundings = plane_.reflect(surroundings_of(id));
      const double reach = tree.distance_from(point, 4 * max_coordinate) + tolerance_;
      std::pair<double, DotId> best(std::numeric_limits<double>::infinity(), {});
      tree.near(box_around(point, reach), [&](std::uint32_t number) {
        const Vertex& other = shape_.vertices[candidates[number]];
        const double gap = glm::distance(other.at, point) +
                           glm::distance(surroundings_of(candidates[number]), surroundings) / 100;
        best = std::min(best, {gap, other.dot});
      });
      shape_.vertices[id].twin = best.second;
    }
  }

  VertexId cut_between(VertexId one, VertexId other) {
    const auto [place, is_new] =
        cuts_.try_emplace(std::minmax(one, other), VertexId(shape_.vertices.size()));
    if (is_new) {
      const Vec3 from = shape_.vertices[one].at;
      const Vec3 along = shape_.vertices[other].at - from;
      const double share = (plane_.at - from[axis_]) / along[axis_];
      Vertex cut = shape_.vertices[share < 0.5 ? one : other];
      cut.at = from + along * share;
      cut.at[axis_] = plane_.at;
      cut.on_seam = true;
      cut.twin = cut.dot;
      shape_.vertices.push_back(std::move(cut));
    }
    return place->second;
  }

  void halve(FacetId id) {
    const Ring ring = shape_.facets[id].corners;
    const auto reaches = [&](int side) {
      return std::ranges::any_of(ring, [&](VertexId corner) { return side_of(corner) == side; });
    };
    if (!reaches(1)) return shape_.facets[id].corners.clear();
    if (!reaches(-1)) return;
    int entries = 0;
    for (std::size_t i = 0; i < ring.size(); ++i)
      entries += static_cast<int>(side_of(ring[i]) <= 0 && side_of(after(ring, i)) > 0);
    if (entries > 1) {
      const std::size_t first_new = shape_.facets.size();
      shape_.triangulate(id);
      halve(id);
      for (std::size_t i = first_new; i < shape_.facets.size(); ++i) halve(FacetId(i));
      return;
    }
    Ring half;
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const int side = side_of(ring[i]);
      if (side > 0 ||
          (side == 0 && std::max(side_of(before(ring, i)), side_of(after(ring, i))) > 0))
        half.push_back(ring[i]);
      if (side * side_of(after(ring, i)) < 0) half.push_back(cut_between(ring[i], after(ring, i)));
    }
    Facet& facet = shape_.facets[id];
    facet.corners = std::move(half);
    std::vector<Vec3> points;
    shape_.points_of(facet, points);
    facet.straddles = std::abs(unit_or_zero(area_vector(points))[axis_]) < fold_tolerance &&
                      shape_.abuts_seam(facet);
  }

  Polyhedron& shape_;
  Mirror plane_;
  int axis_;
  double tolerance_;
  std::vector<std::vector<FacetId>> facets_of_;
  std::map<std::pair<VertexId, VertexId>, VertexId> cuts_;
};

}  // namespace

Symmetry symmetry_of(const Polyhedron& shape, std::span<const Vec3> colors,
                     const Progress* progress) {
  const Bounds box = shape.bounds();
  const double tolerance = 1e-3 * glm::length(box.size());
  std::vector<BodySurface> surfaces(shape.bodies.size());
  Polyhedron triangles = shape;
  for (const FacetId id : watched(shape.living(), progress)) {
    if (shape.facets[id].corners.size() > 3) triangles.triangulate(id);
  }
  for (const FacetId id : triangles.living())
    surfaces[triangles.facets[id].body].add(triangles, triangles.facets[id]);
  const auto bodies = ids_where<BodyId>(surfaces.size(), [&](BodyId id) {
    return surfaces[id].area > 0 && surfaces[id].is_free && !shape.bodies[id].seam;
  });

  Symmetry best{.twins = std::vector<BodyId>(surfaces.size())};
  double most_area = 0;
  const Vec3 middle = box.center();
  for (const Mirror& plane : {Mirror{Axis::x, 0}, Mirror{Axis::x, middle.x}, Mirror{Axis::z, 0},
                              Mirror{Axis::z, middle.z}, Mirror{Axis::y, middle.y}}) {
    std::vector<BodyId> twins(surfaces.size());
    double area = 0;
    for (const BodyId one : watched(bodies, progress)) {
      for (const BodyId other : bodies) {
        BodySurface& first = surfaces[one];
        BodySurface& second = surfaces[other];
        if (other < one || twins[one].valid() || twins[other].valid() ||
            shape.bodies[one].places != shape.bodies[other].places ||
            !are_images(first.box, second.box, plane, 2 * tolerance) ||
            !first.holds_image_of(second, plane, colors, tolerance, progress) ||
            (one != other && !second.holds_image_of(first, plane, colors, tolerance, progress)))
          continue;
        twins[one] = other;
        twins[other] = one;
        area += first.area * (one == other ? 1 : 2);
      }
    }
    // Left and right matter most, so a later plane must be clearly better.
    if (area > 1.5 * most_area) {
      most_area = area;
      best = {plane, std::move(twins)};
    }
  }
  return best;
}

void fold(Polyhedron& shape, const Symmetry& symmetry, const Progress* progress) {
  shape.fold = symmetry.plane;
  Folder folder(shape, symmetry.plane);
  std::vector<char> has_facets(shape.bodies.size());
  for (const FacetId id : shape.living()) has_facets[shape.facets[id].body] = 1;
  for (const BodyId body : IdRange<BodyId>(shape.bodies.size())) {
    const BodyId twin = symmetry.twins[body];
    if (twin.valid() && body <= twin && has_facets[body] != 0 && has_facets[twin] != 0)
      folder.fold(body, twin, progress);
  }
  shape.link();
}

}  // namespace ved::ops::reduction
