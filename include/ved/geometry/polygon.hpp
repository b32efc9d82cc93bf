#pragma once

#include <span>

#include "ved/base/ids.hpp"
#include "ved/geometry/math.hpp"

namespace ved {

/// The positions of a polygon's corners, without copying them.
struct Outline {
  std::span<const Vec3> dots;
  std::span<const DotId> corners;

  Outline(std::span<const Vec3> all_dots, std::span<const DotId> used)
      : dots(all_dots), corners(used) {}
  template <class AnyMesh>
  Outline(const AnyMesh& mesh, PolygonId id) : Outline(mesh.dots.span(), mesh.polygon(id)) {}

  std::size_t size() const { return corners.size(); }
  const Vec3& operator[](std::size_t corner) const { return dots[corners[corner]]; }
  std::size_t next(std::size_t corner) const { return corner + 1 == size() ? 0 : corner + 1; }
  std::size_t previous(std::size_t corner) const { return (corner == 0 ? size() : corner) - 1; }
};

/// Newell's normal, as long as the polygon's area. Right for concave polygons too.
/// `outline` is an `Outline`, or any array of the corners' positions.
template <class Corners = Outline>
Vec3 area_vector(const Corners& outline) {
  Vec3 sum(0);
  for (std::size_t i = 2; i < outline.size(); ++i) {
    sum += glm::cross(outline[i - 1] - outline[0], outline[i] - outline[0]);
  }
  return sum / 2.0;
}

/// Zero for a polygon without area.
Vec3 unit_normal(const Outline& outline);

/// The mean of the corners.
Vec3 center(const Outline& outline);

/// How far the corners stray from one plane, as a share of the polygon's extent. Zero when flat.
double warp(const Outline& outline);

/// Above this `warp`, a polygon is drawn, picked and measured as its triangles.
inline constexpr double fold_tolerance = 1e-4;

/// True if, seen along its normal, the outline turns one way and goes around once.
/// Straight corners and repeated dots are allowed.
bool is_convex(const Outline& outline);

}  // namespace ved
