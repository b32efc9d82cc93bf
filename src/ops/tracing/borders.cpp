#include "ops/tracing/borders.hpp"

#include <set>

#include "ops/tracing/facets.hpp"
#include "ved/base/buckets.hpp"

// A border is led through the middles of its steps, as in marching squares, and then thinned by
// Douglas and Peucker's rule. A shortcut is taken only if it sweeps over no point of any border,
// which keeps the borders from crossing (Saalfeld, 1999).

namespace ved::ops::tracing {
namespace {

constexpr double border_tolerance = 0.9;  ///< In cells.

double distance_to_shortcut(const Vec2& point, const Vec2& from, const Vec2& to) {
  const Vec2 along = to - from;
  const double share =
      from == to ? 0 : std::clamp(glm::dot(point - from, along) / glm::dot(along, along), 0.0, 1.0);
  return glm::distance(point, from + along * share);
}

void lead_through_middles(std::vector<TilePoint>& points, Border& border) {
  if (border.path.size() == 2) return;
  Dots path;
  if (border.has_junctions) path.push_back(border.path.front());
  for (std::size_t i = 1; i < border.path.size(); ++i) {
    path.emplace_back(points.size());
    points.push_back({(points[border.path[i - 1]].at + points[border.path[i]].at) / 2.0});
  }
  path.push_back(border.has_junctions ? border.path.back() : path.front());
  border.path = std::move(path);
}

class BorderThinner {
 public:
  BorderThinner(const GridOutline& outline, std::span<const TilePoint> points,
                std::span<const Border> borders)
      : outline_(outline),
        points_(points),
        visits_(points.size()),
        in_block_(block_number(last_block()) + 1, [&](const auto& put) {
          for (const Border& border : borders) {
            for (const DotId point : border.path) put(block_number(block_of(at(point))), point);
          }
        }) {
    for (const Border& border : borders) {
      if (border.path.size() == 2) shortcuts_.insert(Edge::between(border.path[0], border.path[1]));
    }
  }

  Dots thinned(std::span<const DotId> path) {
    Dots kept{path[0]};
    for (std::vector waiting{path}; !waiting.empty();) {
      const std::span<const DotId> part = waiting.back();
      waiting.pop_back();
      std::pair<double, std::size_t> farthest;
      for (std::size_t i = 1; i + 1 < part.size(); ++i) {
        farthest = std::max(
            farthest, {distance_to_shortcut(at(part[i]), at(part.front()), at(part.back())), i});
      }
      if (part.size() == 2 || (farthest.first < border_tolerance && try_shortcut(part))) {
        kept.push_back(part.back());
      } else {
        waiting.push_back(part.subspan(farthest.second));
        waiting.push_back(part.first(farthest.second + 1));
      }
    }
    return kept;
  }

 private:
  static constexpr double block_side = 2;

  const Vec2& at(DotId point) const { return points_[point].at; }
  glm::ivec2 last_block() const {
    return glm::ivec2(Vec2(outline_.size.width, outline_.size.height) / block_side);
  }
  glm::ivec2 block_of(const Vec2& point) const {
    return glm::clamp(glm::ivec2(point / block_side), glm::ivec2(0), last_block());
  }
  std::size_t block_number(const glm::ivec2& block) const {
    return static_cast<std::size_t>(block.y) * (last_block().x + 1) + block.x;
  }

  bool is_swept(const Vec2& point, std::span<const DotId> part) const {
    const double distance = distance_to_shortcut(point, at(part.front()), at(part.back()));
    if (distance > border_tolerance) return false;
    constexpr double touching = 0.05;
    bool is_inside = false;
    for (std::size_t i = 0; i < part.size(); ++i) {
      const Vec2 a = at(part[i]) - point;
      const Vec2 b = at(part[(i + 1) % part.size()]) - point;
      is_inside ^= (a.y > 0) != (b.y > 0) && (cross_of(a, b) > 0) == (b.y > 0);
    }
    return is_inside || distance < touching;
  }

  bool try_shortcut(std::span<const DotId> part) {
    if (part.front() == part.back() ||
        common_side(points_[part.front()], points_[part.back()], outline_.corners.size()))
      return false;
    ++visit_;
    for (const DotId own : part) visits_[own] = visit_;
    const double reach = border_tolerance + 0.5;
    for (const DotId own : part) {
      const glm::ivec2 low = block_of(at(own) - reach);
      const glm::ivec2 high = block_of(at(own) + reach);
      for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
          for (const DotId other : in_block_[block_number({x, y})]) {
            if (std::exchange(visits_[other], visit_) != visit_ && is_swept(at(other), part))
              return false;
          }
        }
      }
    }
    return shortcuts_.insert(Edge::between(part.front(), part.back())).second;
  }

  const GridOutline& outline_;
  std::span<const TilePoint> points_;
  std::vector<std::uint32_t> visits_;  ///< For each point, the last search that came by.
  std::uint32_t visit_ = 0;
  Buckets<DotId> in_block_;
  std::set<Edge> shortcuts_;
};

}  // namespace

void drop_straight_points(std::span<const TilePoint> points, std::vector<Border>& borders) {
  for (Border& border : borders) {
    const Dots& path = border.path;
    const std::size_t last = path.size() - 1;
    const auto turns = [&](std::size_t before, std::size_t i) {
      const Vec2 across = points[path[i + 1]].at - points[path[before]].at;
      return across.x != 0 && across.y != 0;
    };
    Dots kept;
    if (border.has_junctions || turns(last - 1, 0)) kept.push_back(path[0]);
    for (std::size_t i = 1; i < last; ++i) {
      if (turns(i - 1, i)) kept.push_back(path[i]);
    }
    kept.push_back(border.has_junctions ? path[last] : kept[0]);
    border.path = std::move(kept);
  }
}

void smooth_borders(const GridOutline& outline, std::vector<TilePoint>& points,
                    std::vector<Border>& borders) {
  for (Border& border : borders) lead_through_middles(points, border);
  BorderThinner thinner(outline, points, borders);
  for (Border& border : borders) border.path = thinner.thinned(border.path);
}

}  // namespace ved::ops::tracing
