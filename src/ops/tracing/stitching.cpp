#include "ops/tracing/stitching.hpp"

#include <map>
#include <unordered_map>

#include "ved/model/mesh_builder.hpp"
#include "ved/ops/parts.hpp"

namespace ved::ops::tracing {
namespace {

/// Whether a point of a tiling can slide along its side, without an edge passing over any point.
bool can_slide(const Tiling& tiling, DotId point, const Vec2& to) {
  const Vec2 from = tiling.points[point].at;
  const auto sweeps_a_point = [&](DotId pivot) {
    const std::array swept{from, to, tiling.points[pivot].at};
    if (std::abs(cross_of(to - from, swept[2] - from)) < 1e-9) {
      return glm::dot(from - swept[2], to - swept[2]) < 0.01;  // It lies along the same side.
    }
    for (const DotId other : IdRange<DotId>(tiling.points.size())) {
      if (other == point || other == pivot) continue;
      const Vec3 shares = shares_in(swept, tiling.points[other].at);
      if (std::min({shares.x, shares.y, shares.z}) > -0.01) return true;
    }
    return false;
  };
  for (const Tile& tile : tiling.tiles) {
    const std::size_t count = tile.points.size();
    const std::size_t at = std::ranges::find(tile.points, point) - tile.points.begin();
    if (at < count && (sweeps_a_point(tile.points[(at + 1) % count]) ||
                       sweeps_a_point(tile.points[(at + count - 1) % count])))
      return false;
  }
  return true;
}

class Stitcher {
 public:
  Stitcher(const Mesh& mesh, const Progress* progress)
      : mesh_(mesh), progress_(progress), built_(MeshBuilder::with_dots_of(mesh)) {}

  TracedMesh run(std::span<TracedFacet> facets) {
    std::vector<std::vector<Stop>> stops(facets.size());
    for (const std::size_t i : watched(IdRange<PolygonId>(facets.size()), progress_))
      stops[i] = add_dots(facets[i]);
    std::vector<const TracedFacet*> paired_with(mesh_.polygon_count());
    std::size_t next = 0;
    for (const PolygonId id : watched(mesh_.polygon_ids(), progress_)) {
      const std::size_t first = next;
      while (next < facets.size() && facets[next].facet.polygon == id) ++next;
      if (next > first) {
        add_face(facets.subspan(first, next - first),
                 std::span(stops).subspan(first, next - first));
        const PolygonId partner = facets[first].facet.partner;
        if (partner.valid()) paired_with[partner] = &facets[first];
      } else if (paired_with[id] == nullptr) {
        add_whole(id, mesh_.polygon(id), {});
      } else if (keeps_triangles(*paired_with[id])) {
        add_whole(id, mesh_.polygon(id), paired_with[id]->tiling.color);
      }
    }
    traced_.mesh = built_.finish();
    erase_dots_of_clear_faces();
    return std::move(traced_);
  }

 private:
  /// A dot of a tiling, and how far it is along its edge of the mesh, if it is on one.
  struct Stop {
    DotId dot;
    double share = 0;
  };
  using EdgeStops = std::map<double, DotId>;

  static std::uint64_t key_of(DotId from, DotId to) {
    const Edge edge = Edge::between(from, to);
    return std::uint64_t{edge.a} << 32 | edge.b;
  }

  static bool keeps_triangles(const TracedFacet& pair) {
    return !pair.tiling.is_cut() && !pair.joins_partner;
  }

  std::vector<Stop> add_dots(TracedFacet& traced) {
    const Dots& corners = traced.facet.dots;
    std::vector<Stop> stops;
    for (const DotId point : IdRange<DotId>(traced.tiling.points.size())) {
      stops.push_back(point < corners.size()             ? Stop{corners[point]}
                      : traced.tiling.points[point].side ? add_dot_on_side(traced, point)
                                                         : add_dot_within(traced, point));
    }
    return stops;
  }

  Stop add_dot_within(const TracedFacet& traced, DotId point) {
    const std::vector<TilePoint>& points = traced.tiling.points;
    const Dots& corners = traced.facet.dots;
    for (std::size_t last = 2;; ++last) {
      const Vec3 shares =
          shares_in({points[0].at, points[last - 1].at, points[last].at}, points[point].at);
      if (shares.y < 0 && last + 1 < corners.size()) continue;
      const std::array within{corners[0], corners[last - 1], corners[last]};
      const Vec3& origin = mesh_.dots[within[0]];
      return {built_.add_dot(origin + (mesh_.dots[within[1]] - origin) * shares.y +
                                 (mesh_.dots[within[2]] - origin) * shares.z,
                             {within, shares})};
    }
  }

  /// It takes the dot that a neighbor has put there, if one is near enough.
  Stop add_dot_on_side(TracedFacet& traced, DotId number) {
    Tiling& tiling = traced.tiling;
    TilePoint& point = tiling.points[number];
    const std::size_t side = point.side.value_or(0);
    const std::size_t next = (side + 1) % traced.facet.dots.size();
    const auto [low, high] = traced.facet.dots[side] < traced.facet.dots[next]
                                 ? std::pair(side, next)
                                 : std::pair(next, side);
    const DotId a = traced.facet.dots[low];
    const DotId b = traced.facet.dots[high];
    const double share = low == side ? point.share : 1 - point.share;
    EdgeStops& stops = on_edge_[key_of(a, b)];
    auto nearest = stops.lower_bound(share);
    if (nearest != stops.begin() &&
        (nearest == stops.end() || share - std::prev(nearest)->first < nearest->first - share))
      --nearest;
    if (nearest != stops.end()) {
      constexpr double rounding = 0.004;  // In cells.
      const Vec2 there = glm::mix(tiling.points[low].at, tiling.points[high].at, nearest->first);
      const double gap = glm::distance(there, point.at);
      if (gap < 1e-9 || (gap < rounding + tiling.slack && can_slide(tiling, number, there))) {
        point.at = there;
        return {nearest->second, nearest->first};
      }
    }
    const Vec3 place = mesh_.dots[a] + (mesh_.dots[b] - mesh_.dots[a]) * share;
    return {stops[share] = built_.add_dot(place, {a, b, share}), share};
  }

  /// The dots of an edge that lie strictly between two shares of it, in that order.
  void add_corners_between(DotId a, DotId b, double from, double to) {
    const auto found = on_edge_.find(key_of(a, b));
    if (found == on_edge_.end() || from == to) return;
    const std::size_t first = built_.corners.size();
    const auto end = found->second.lower_bound(std::max(from, to));
    for (auto stop = found->second.upper_bound(std::min(from, to)); stop != end; ++stop)
      built_.corners.push_back(stop->second);
    if (from > to) std::ranges::reverse(std::span(built_.corners).subspan(first));
  }

  void close(PolygonId source, std::optional<Pixel> color) {
    built_.close_polygon(mesh_.styles[source]);
    traced_.sources.push_back(source);
    traced_.colors.push_back(color ? std::optional(rgb_of(*color)) : std::nullopt);
  }

  void add_whole(PolygonId source, std::span<const DotId> outline, std::optional<Pixel> color) {
    if (color == clear_pixel) return;
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const DotId from = outline[i];
      const DotId to = outline[(i + 1) % outline.size()];
      built_.corners.push_back(from);
      if (outline.size() > 2) add_corners_between(from, to, from < to ? 0 : 1, from < to ? 1 : 0);
    }
    close(source, color);
  }

  void add_tile(const TracedFacet& traced, std::span<const Stop> stops, const Tile& tile) {
    const Dots& corners = traced.facet.dots;
    for (std::size_t i = 0; i < tile.points.size(); ++i) {
      const DotId from = tile.points[i];
      const DotId to = tile.points[(i + 1) % tile.points.size()];
      built_.corners.push_back(stops[from].dot);
      const auto side =
          common_side(traced.tiling.points[from], traced.tiling.points[to], corners.size());
      if (!side) continue;
      const DotId a = corners[*side];
      const DotId b = corners[(*side + 1) % corners.size()];
      const auto share_of = [&](DotId point) {
        return point >= corners.size() ? stops[point].share : corners[point] == std::max(a, b);
      };
      add_corners_between(a, b, share_of(from), share_of(to));
    }
    close(traced.facet.polygon, tile.color);
  }

  /// Its color, if the facets of a polygon need not become polygons of their own.
  std::optional<Pixel> color_of_whole(std::span<const TracedFacet> facets) const {
    PixelMean mean;
    for (const TracedFacet& traced : facets) {
      const Tiling& tiling = traced.tiling;
      const bool stands_out = tiling.color != facets[0].tiling.color &&
                              (traced.joins_partner || tiling.color == clear_pixel ||
                               facets[0].tiling.color == clear_pixel);
      if (tiling.is_cut() || stands_out) return {};
      mean.add(tiling.color, 1e-30 + area_of(mesh_, traced.facet));
    }
    return mean.of_opaque();
  }

  void add_face(std::span<const TracedFacet> facets, std::span<const std::vector<Stop>> stops) {
    const TexturedFacet& head = facets[0].facet;
    if (const std::optional<Pixel> color = color_of_whole(facets)) {
      const bool is_quad = head.partner.valid() && !keeps_triangles(facets[0]);
      return add_whole(head.polygon, is_quad ? head.dots : mesh_.polygon(head.polygon), color);
    }
    const std::size_t first = built_.styles.size();
    for (std::size_t i = 0; i < facets.size(); ++i) {
      const Tiling& tiling = facets[i].tiling;
      if (!tiling.is_cut()) add_whole(head.polygon, facets[i].facet.dots, tiling.color);
      for (const Tile& tile : tiling.tiles) add_tile(facets[i], stops[i], tile);
    }
    if (built_.styles.size() < first + 2) return;
    const PaintTag tag = paint_tag_for(painted_count_++);
    for (Style& style : std::span(built_.styles).subspan(first)) style.paint_tag = tag;
  }

  void erase_dots_of_clear_faces() {
    const Marks before = used_dots(mesh_);
    const Marks after = used_dots(traced_.mesh);
    const Dots left =
        ids_where<DotId>(before.size(), [&](DotId dot) { return before[dot] && !after[dot]; });
    if (!left.empty()) erase_dots(traced_.mesh, left);
  }

  const Mesh& mesh_;
  const Progress* progress_;
  MeshBuilder built_;
  TracedMesh traced_;
  std::unordered_map<std::uint64_t, EdgeStops> on_edge_;
  std::size_t painted_count_ = 0;
};

}  // namespace

TracedMesh stitched(const Mesh& mesh, std::span<TracedFacet> facets, const Progress* progress) {
  if (facets.empty()) {
    return {mesh, all_polygons(mesh), std::vector<std::optional<Rgb>>(mesh.polygon_count())};
  }
  return Stitcher(mesh, progress).run(facets);
}

}  // namespace ved::ops::tracing
