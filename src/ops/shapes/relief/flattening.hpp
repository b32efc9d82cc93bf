#pragma once

#include "ved/base/portable_math.hpp"
#include "ved/ops/relief.hpp"

namespace ved::ops::flat {

/// The corners of a closed outline.
using Ring = std::vector<Vec2>;

inline double cross_2d(const Vec2& a, const Vec2& b) { return a.x * b.y - a.y * b.x; }

/// In radians, and positive to the left.
inline double turn_between(const Vec2& way, const Vec2& next) {
  return portable::atan2(cross_2d(way, next), glm::dot(way, next));
}

Vec2 point_on(const Curve& curve, double t);
Vec2 velocity_on(const Curve& curve, double t);

struct ContourPlace {
  std::size_t curve = 0;
  double t = 0;
};

/// Few corners on the contour, whose sides stray about `tolerance` from it at most. Its end is not
/// among them.
std::vector<ContourPlace> corner_places(const Contour& contour, double tolerance);

/// Those corners, and the end.
Ring flattened(const Contour& contour, double tolerance);

/// Throws an Error past `max_drawing_dots`.
void require_drawing_dots(double count);

}  // namespace ved::ops::flat
