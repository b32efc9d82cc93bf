#pragma once

#include <span>
#include <vector>

#include "ved/base/image.hpp"
#include "ved/geometry/math.hpp"

namespace ved {

/// A camera at the origin that looks against z.
struct ScreenLens {
  Size size;
  double focal = 1;  ///< In pixels.
  double near = 1;

  /// From the nearest plane of what it sees. Negative outside.
  double distance_inside(const Vec3& point) const;

  /// What it sees of a convex outline: in pixels from the top left, with 1 / depth for z.
  std::vector<Vec3> on_screen(std::vector<Vec3> outline) const;
};

/// Positive if the outline runs counter-clockwise, as seen on the screen.
double screen_area(std::span<const Vec3> outline);

/// A convex polygon on the screen, counter-clockwise.
struct ScreenFace {
  std::vector<Vec3> corners;
  int color = 0;
};

/// Convex pieces that do not overlap, and together show what a depth buffer would. Of two faces in
/// one plane, the later is on top.
std::vector<ScreenFace> visible_pieces(std::span<const ScreenFace> faces);

}  // namespace ved
