#include "ops/edit/rounding.hpp"

#include "ved/base/portable_math.hpp"
#include "ved/geometry/polygon.hpp"

// A dome is rings that shrink toward a summit. Each of their points lies on the arc from a point of
// the rim to the summit that agrees with the normals at both. Where convex arcs meet concave ones,
// such arcs would fold, so the rings are relaxed into a saddle instead, like a soap film.

namespace ved::ops {
namespace {

/// A point on the circular arc between two points of a surface.
SurfacePoint along_arc(const SurfacePoint& from, const SurfacePoint& to, double share) {
  const Vec3 chord_point = glm::mix(from.position, to.position, share);
  const Vec3 normal = glm::mix(from.normal, to.normal, share);
  const Vec3 change = to.normal - from.normal;
  if (glm::dot(change, change) < 1e-12) return {chord_point, from.normal};
  const double radius = glm::dot(to.position - from.position, change) / glm::dot(change, change);
  return {chord_point + (unit_or_zero(normal) - normal) * radius, unit_or_zero(normal)};
}

SurfacePoint summit_of(std::span<const SurfacePoint> rim) {
  const auto count = static_cast<double>(rim.size());
  Vec3 middle(0);
  Vec3 up(0);
  for (const SurfacePoint& point : rim) {
    middle += point.position / count;
    up += point.normal;
  }
  up = unit_or_zero(up);
  // The chord of an arc is at right angles to the sum of the normals at its ends.
  double height = 0;
  double weight = 0;
  for (const SurfacePoint& point : rim) {
    height += glm::dot(point.position - middle, point.normal + up);
    weight += glm::dot(up, point.normal + up);
  }
  return {weight > 0 ? middle + up * (height / weight) : middle, up};
}

/// Joins two rings that start side by side. Each step takes the side whose middle comes first.
void stitch_rings(const Dots& outer, const Dots& inner, std::vector<Dots>& triangles) {
  const std::size_t inner_sides = inner.size() > 1 ? inner.size() : 0;
  for (std::size_t i = 0, j = 0; i < outer.size() || j < inner_sides;) {
    const DotId out = outer[i % outer.size()];
    const DotId in = inner[j % inner.size()];
    if (j == inner_sides || (2 * i + 1) * inner.size() <= (2 * j + 1) * outer.size()) {
      triangles.push_back({out, outer[++i % outer.size()], in});
    } else {
      triangles.push_back({out, inner[++j % inner.size()], in});
    }
  }
}

bool bends_both_ways(std::span<const SurfacePoint> rim) {
  bool convex = false;
  bool concave = false;
  for (std::size_t i = 1; i < rim.size(); ++i) {
    const double bend = glm::dot(unit_or_zero(rim[i].position - rim[i - 1].position),
                                 rim[i].normal - rim[i - 1].normal);
    convex = convex || bend > 1e-6;
    concave = concave || bend < -1e-6;
  }
  return convex && concave;
}

/// Moves each dot from `first` on to the mean of its neighbors, again and again.
void relax_film(Rewrite& rewrite, const std::vector<Dots>& triangles, std::size_t first,
                int rounds) {
  std::vector<Dots> neighbors(rewrite.dots().size() - first);
  for (const Dots& triangle : triangles) {
    for (std::size_t i = 0; i < 3; ++i) {
      if (triangle[i] >= first) neighbors[triangle[i] - first].push_back(triangle[(i + 1) % 3]);
    }
  }
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < neighbors.size(); ++i)
      rewrite.move_dot(DotId(first + i), center(Outline(rewrite.dots(), neighbors[i])));
  }
}

}  // namespace

std::vector<SurfacePoint> fillet(const SurfacePoint& from, const Vec3& corner,
                                 const SurfacePoint& to, double turn, int segments) {
  const double half = turn / 2;
  const double sine = portable::sin(half);
  std::vector<SurfacePoint> points;
  for (int i = 1; i < segments; ++i) {
    const double angle = half * (2 * i - segments) / segments;
    // The sum and the difference of the shares that the two ends have in the point.
    const double sum = (1 - portable::cos(half) * portable::cos(angle)) / (sine * sine);
    const double lead = portable::sin(angle) / sine;
    const Vec3 arm =
        (from.position - corner) * (sum - lead) + (to.position - corner) * (sum + lead);
    const Vec3 normal =
        from.normal * portable::sin(half - angle) + to.normal * portable::sin(half + angle);
    points.push_back({corner + arm / 2.0, unit_or_zero(normal)});
  }
  return points;
}

std::vector<Dots> dome(Rewrite& rewrite, const Dots& rim, std::span<const Vec3> normals,
                       int segments, DotId origin) {
  std::vector<SurfacePoint> points;
  for (std::size_t i = 0; i < rim.size(); ++i)
    points.push_back({rewrite.dots()[rim[i]], normals[i]});
  const SurfacePoint summit = summit_of(points);

  const std::size_t first_new = rewrite.dots().size();
  std::vector<Dots> triangles;
  Dots outer = rim;
  for (int left = segments - 2; left >= 2; left -= 2) {
    const std::size_t count = rim.size() * left / segments;
    if (count < 3) break;
    Dots inner;
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t before = i * rim.size() / count;
      const double rest = static_cast<double>(i * rim.size() % count) / count;
      const SurfacePoint foot = along_arc(points[before], points[(before + 1) % rim.size()], rest);
      const double share = 1 - static_cast<double>(left) / segments;
      inner.push_back(rewrite.add_dot(along_arc(foot, summit, share).position, origin));
    }
    stitch_rings(outer, inner, triangles);
    outer = std::move(inner);
  }
  stitch_rings(outer, {rewrite.add_dot(summit.position, origin)}, triangles);
  if (bends_both_ways(points)) relax_film(rewrite, triangles, first_new, 8 * segments);
  return triangles;
}

}  // namespace ved::ops
