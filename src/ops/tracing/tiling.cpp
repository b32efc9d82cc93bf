#include "ops/tracing/tiling.hpp"

#include <cmath>
#include <map>
#include <unordered_map>

#include "ops/solid/plane/region.hpp"
#include "ops/tracing/borders.hpp"
#include "ops/tracing/facets.hpp"
#include "ved/base/buckets.hpp"

// Each line of the grid meets a convex outline twice. Between those two points, it has a step of
// border wherever the cells on its banks differ. The steps are linked into borders, and those and
// the outline enclose each color's polygons. As corners are multiples of 1/1024, a side that passes
// through a node of the grid gives exactly that node.

namespace ved::ops::tracing {
namespace {

class CellTiler {
 public:
  CellTiler(const GridOutline& outline, const Image& cells) : outline_(outline), cells_(cells) {
    for (std::uint32_t side = 0; side < outline.corners.size(); ++side)
      points_.push_back({outline.corners[side], side});
    for (std::uint32_t side = 0; side < outline.corners.size(); ++side) add_side(side);
    for (const int axis : {0, 1}) add_steps(axis);
  }

  Tiling tiling(Borders style) {
    if (steps_.empty()) return {.color = color_after(0)};
    std::vector<Border> borders = linked_steps();
    std::map<Pixel, std::vector<Arrow>> arrows = arrows_on_rim();
    if (style == Borders::smooth) {
      smooth_borders(outline_, points_, borders);
    } else {
      drop_straight_points(points_, borders);
    }
    for (const Border& border : borders) {
      for (std::size_t i = 1; i < border.path.size(); ++i) {
        arrows[border.left].push_back({border.path[i - 1], border.path[i]});
        arrows[border.right].push_back({border.path[i], border.path[i - 1]});
      }
    }
    arrows.erase(clear_pixel);
    return filled(arrows);
  }

 private:
  struct Step {
    DotId from;
    DotId to;
    Pixel left;
    Pixel right;
  };

  Pixel color_at(const Vec2& point) const {
    return cells_.at(std::min(static_cast<int>(point.x), cells_.size.width - 1),
                     std::min(static_cast<int>(point.y), cells_.size.height - 1));
  }

  /// Along the rim, from its `i`th point to the next.
  Pixel color_after(std::size_t i) const {
    return color_at((points_[rim_[i]].at + points_[rim_[(i + 1) % rim_.size()]].at) / 2.0);
  }

  void add_side(std::uint32_t side) {
    const Vec2 from = outline_.corners[side];
    const Vec2 to = outline_.corners[(side + 1) % outline_.corners.size()];
    const Vec2 along = to - from;
    std::vector<TilePoint> crossings;
    for (const int axis : {0, 1}) {
      for (auto line = static_cast<int>(std::min(from[axis], to[axis])) + 1;
           line < std::max(from[axis], to[axis]); ++line) {
        const double way = line - from[axis];
        Vec2 at(line);
        at[1 - axis] = from[1 - axis] + way * along[1 - axis] / along[axis];
        crossings.push_back({at, side, way / along[axis]});
      }
    }
    std::ranges::sort(crossings, {}, &TilePoint::share);
    rim_.emplace_back(side);
    for (const TilePoint& crossing : crossings) {
      if (crossing.at == points_[rim_.back()].at) continue;
      rim_.emplace_back(points_.size());
      points_.push_back(crossing);
    }
  }

  DotId node_at(const Vec2& at) {
    const auto key = static_cast<std::uint64_t>(at.y * cells_.size.width + at.x);
    const auto [entry, is_new] = nodes_.try_emplace(key, points_.size());
    if (is_new) points_.push_back({at});
    return entry->second;
  }

  /// On the lines along which `axis` has a whole value.
  void add_steps(int axis) {
    const int other = 1 - axis;
    std::vector<std::array<DotId, 2>> ends(axis == 0 ? cells_.size.width : cells_.size.height);
    for (const DotId point : rim_) {
      const double value = points_[point].at[axis];
      const auto line = static_cast<std::size_t>(value);
      if (line < ends.size() && static_cast<double>(line) == value)
        ends[line][ends[line][0].valid() ? 1 : 0] = point;
    }
    for (std::size_t line = 1; line < ends.size(); ++line) {
      auto [first, last] = ends[line];
      if (!last.valid()) continue;
      if (points_[first].at[other] > points_[last].at[other]) std::swap(first, last);
      const Vec2 start = points_[first].at;
      const Vec2 end = points_[last].at;
      for (Vec2 from = start, to = start; from != end; from = to) {
        to[other] = std::min(std::floor(from[other]) + 1, end[other]);
        Vec2 before = from;
        before[axis] -= 1;
        const Pixel left = color_at(axis == 0 ? before : from);
        const Pixel right = color_at(axis == 0 ? from : before);
        if (left == right) continue;
        steps_.push_back(
            {from == start ? first : node_at(from), to == end ? last : node_at(to), left, right});
      }
    }
  }

  std::vector<Border> linked_steps() {
    steps_at_ = Buckets<std::uint32_t>(points_.size(), [&](const auto& put) {
      for (std::uint32_t i = 0; i < steps_.size(); ++i) {
        put(steps_[i].from, i);
        put(steps_[i].to, i);
      }
    });
    const auto is_junction = [&](DotId point) {
      return points_[point].side || steps_at_[point].size() != 2;
    };
    std::vector<Border> borders;
    Marks done(steps_.size());
    const auto follow = [&](DotId start, std::uint32_t step) {
      if (done[step]) return;
      Border border{{start}, steps_[step].left, steps_[step].right, is_junction(start)};
      if (steps_[step].from != start) std::swap(border.left, border.right);
      for (DotId at = start; std::exchange(done[step], 1) == 0;) {
        at = steps_[step].from == at ? steps_[step].to : steps_[step].from;
        border.path.push_back(at);
        if (!is_junction(at)) step = steps_at_[at][steps_at_[at][0] == step ? 1 : 0];
      }
      borders.push_back(std::move(border));
    };
    for (const DotId point : IdRange<DotId>(points_.size())) {
      if (!is_junction(point)) continue;
      for (const std::uint32_t step : steps_at_[point]) follow(point, step);
    }
    for (std::uint32_t step = 0; step < steps_.size(); ++step) follow(steps_[step].from, step);
    return borders;
  }

  std::map<Pixel, std::vector<Arrow>> arrows_on_rim() const {
    std::map<Pixel, std::vector<Arrow>> arrows;
    for (std::size_t from = 0, to = 1; to <= rim_.size(); ++to) {
      const DotId point = rim_[to % rim_.size()];
      if (point >= outline_.corners.size() && steps_at_[point].empty()) continue;
      arrows[color_after(from)].push_back({rim_[from], point});
      from = to;
    }
    return arrows;
  }

  Tiling filled(std::map<Pixel, std::vector<Arrow>>& arrows) const {
    Tiling tiling;
    std::vector<Vec3> places;
    Dots numbers(points_.size());
    const auto keep = [&](DotId point) {
      if (numbers[point].valid()) return numbers[point];
      tiling.points.push_back(points_[point]);
      places.emplace_back(points_[point].at, 0);
      return numbers[point] = DotId(places.size() - 1);
    };
    for (const DotId corner : IdRange<DotId>(outline_.corners.size())) keep(corner);
    for (auto& [color, around] : arrows) {
      for (Arrow& arrow : around) arrow = {keep(arrow.from), keep(arrow.to)};
      auto polygons = loops_or_polygons_within(places, {0, 0, 1}, around);
      if (!polygons) return {.color = color};
      for (Dots& polygon : *polygons) tiling.tiles.push_back({std::move(polygon), color});
    }
    return tiling;
  }

  const GridOutline& outline_;
  const Image& cells_;
  std::vector<TilePoint> points_;
  Dots rim_;  ///< The corners, and the points where the sides cross the grid, in order.
  std::unordered_map<std::uint64_t, DotId> nodes_;
  std::vector<Step> steps_;
  Buckets<std::uint32_t> steps_at_;
};

}  // namespace

std::optional<GridOutline> on_grid(std::vector<Vec2> corners, double most_cells) {
  // Exporters move corners a little off the texels' edges, which would leave slivers.
  constexpr double magnet = 0.02;
  constexpr double grain = 1024;
  Bounds box;
  for (Vec2& corner : corners) {
    for (const int axis : {0, 1}) {
      const double line = std::round(corner[axis]);
      corner[axis] =
          std::abs(corner[axis] - line) < magnet ? line : std::round(corner[axis] * grain) / grain;
    }
    box.add(Vec3(corner, 0));
  }
  const Vec2 origin(glm::floor(box.min));
  const Vec2 size = Vec2(glm::ceil(box.max)) - origin;
  constexpr double longest = 1 << 15;  // Past this, products of coordinates are not exact.
  if (!(size.x * size.y <= most_cells && std::max(size.x, size.y) <= longest)) return {};
  for (Vec2& corner : corners) corner -= origin;
  for (std::size_t i = 0, count = corners.size(); i < count; ++i) {
    const Vec2& at = corners[(i + 1) % count];
    if (cross_of(at - corners[i], corners[(i + 2) % count] - at) <= 0) return {};
  }
  return GridOutline{
      std::move(corners), origin, {static_cast<int>(size.x), static_cast<int>(size.y)}};
}

std::optional<std::uint32_t> common_side(const TilePoint& a, const TilePoint& b,
                                         std::size_t side_count) {
  if (!a.side || !b.side) return {};
  if (a.side == b.side || (b.share == 0 && *b.side == (*a.side + 1) % side_count)) return a.side;
  if (a.share == 0 && *a.side == (*b.side + 1) % side_count) return b.side;
  return {};
}

Tiling tile_cells(const GridOutline& outline, const Image& cells, Borders borders) {
  return CellTiler(outline, cells).tiling(borders);
}

}  // namespace ved::ops::tracing
