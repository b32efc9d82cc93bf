#include "ops/shapes/relief/clipping.hpp"

#include <map>

#include "ops/disjoint_sets.hpp"
#include "ved/base/error.hpp"
#include "ved/geometry/box_tree.hpp"

namespace ved::ops::flat {
namespace {

namespace clipper = ClipperLib;

Bounds path_bounds(const clipper::Path& path) {
  Bounds box;
  for (const clipper::IntPoint& point : path) box.add(Vec3(point.X, point.Y, 0));
  return box;
}

/// About how long Clipper takes. It sweeps a level line over the paths, and walks all sides on that
/// line at each new height, and again where an outline begins.
std::size_t sweep_steps(const Area& subject, const Area& other) {
  struct Level {
    std::ptrdiff_t new_sides = 0;
    std::size_t walks = 1;
  };
  std::map<clipper::cInt, Level> levels;
  std::size_t steps = 0;
  for (const Area* paths : {&subject, &other}) {
    for (const clipper::Path& path : *paths) {
      steps += 20 * path.size();
      for (std::size_t i = 0; i < path.size(); ++i) {
        const clipper::cInt y = path[i].Y;
        const clipper::cInt next = path[(i + 1) % path.size()].Y;
        ++levels[std::min(y, next)].new_sides;
        --levels[std::max(y, next)].new_sides;
        if (next > y && path[(i + path.size() - 1) % path.size()].Y >= y) ++levels[y].walks;
      }
    }
  }
  std::ptrdiff_t sides = 0;
  for (const auto& [y, level] : levels) steps += (sides += level.new_sides) * level.walks / 8;
  return steps;
}

/// By a quarter of a turn, to the left if `sign` is 1 and to the right if it is -1.
Area quarter_turned(Area area, int sign) {
  for (clipper::Path& path : area) {
    for (clipper::IntPoint& point : path) point = {-sign * point.Y, sign * point.X};
  }
  return area;
}

}  // namespace

void add_outlines(Area& all, const Area& more) { all.insert(all.end(), more.begin(), more.end()); }

Bounds area_bounds(const Area& area) {
  Bounds box;
  for (const clipper::Path& path : area) box.add(path_bounds(path));
  return box;
}

// A power of two as the unit keeps round coordinates exact.
Clipping::Clipping(const Bounds& visible, Progress* progress)
    : unit_(std::ldexp(1.0, std::ilogb(glm::length(visible.size())) - 40)),
      origin_(glm::round(Vec2(visible.center()) / unit_) * unit_),
      progress_(progress) {}

clipper::Path Clipping::path_of(const Ring& ring) const {
  clipper::Path path;
  for (const Vec2& corner : ring) {
    const Vec2 point = (corner - origin_) / unit_;
    if (!(glm::length(point) < 0x1p60))
      fail("a shape extends too far outside the visible part of the drawing");
    path.emplace_back(std::llround(point.x), std::llround(point.y));
  }
  return path;
}

Ring Clipping::ring_of(const clipper::Path& path) const {
  Ring ring;
  for (const clipper::IntPoint& point : path)
    ring.push_back(origin_ + Vec2(point.X, point.Y) * unit_);
  return ring;
}

// The sweep would meet all letters of a line at each height. So outlines are united in clusters
// whose boxes touch, and a long cluster is stood on its end.
Area Clipping::united(const Area& outlines, FillRule rule) {
  using PathId = Id<struct PathTag>;
  std::vector<Bounds> boxes;
  for (const clipper::Path& path : outlines) boxes.push_back(path_bounds(path));
  const BoxTree tree(boxes);
  DisjointSets<PathId> clusters(boxes.size());
  const auto all = ids_where<PathId>(boxes.size(), [](PathId) { return true; });
  for (const PathId id : all) {
    tree.near(boxes[id], [&](std::size_t other) {
      spend(1);
      clusters.join(id, PathId(other));
    });
  }
  Area result;
  for (const std::vector<PathId>& members : clusters.groups(all)) {
    Area cluster;
    for (const PathId id : members) cluster.push_back(outlines[id]);
    const Vec3 size = area_bounds(cluster).size();
    add_outlines(
        result,
        size.x > 8 * size.y
            ? quarter_turned(combined(clipper::ctUnion, quarter_turned(cluster, 1), {}, rule), -1)
            : combined(clipper::ctUnion, cluster, {}, rule));
  }
  return result;
}

Area Clipping::intersection(const Area& area, const Area& other) {
  return combined(clipper::ctIntersection, area, other);
}

Area Clipping::difference(const Area& area, const Area& other) {
  return other.empty() ? area : combined(clipper::ctDifference, area, other);
}

void Clipping::spend(std::size_t steps) {
  constexpr std::size_t most_steps = 100'000'000;
  stop_if_canceled(progress_);
  if ((steps_ += steps) > most_steps) fail("the outlines are too many and too dense to combine");
}

Area Clipping::combined(clipper::ClipType how, const Area& subject, const Area& other,
                        FillRule rule) {
  spend(sweep_steps(subject, other));
  clipper::Clipper engine;
  Area result;
  if (!engine.AddPaths(subject, clipper::ptSubject, true)) return result;
  engine.AddPaths(other, clipper::ptClip, true);
  const auto fill = rule == FillRule::nonzero ? clipper::pftNonZero : clipper::pftEvenOdd;
  if (!engine.Execute(how, result, fill, clipper::pftNonZero))
    fail("the outlines could not be combined");
  return result;
}

}  // namespace ved::ops::flat
