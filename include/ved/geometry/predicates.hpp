#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

#include "ved/geometry/polygon.hpp"

namespace ved {

/// The largest coordinate, without its sign.
inline double largest_of(const Vec3& vector) {
  return std::max(std::max(std::abs(vector.x), std::abs(vector.y)), std::abs(vector.z));
}

/// True if a side crosses the ray from the origin toward +x. The answer is the same for the side
/// reversed, so a point on a side that two polygons share lies in exactly one of them.
inline bool crosses_x_ray(const Vec2& from, const Vec2& to) {
  if ((from.y > 0) == (to.y > 0)) return false;
  const double turn = from.x * to.y - from.y * to.x;
  return to.y > 0 ? turn > 0 : turn < 0;
}

/// Point in polygon, by the even-odd rule. `flatten` lays a corner into a plane whose origin is the
/// point.
template <class Flatten>
bool encloses_origin(const Outline& outline, const Flatten& flatten) {
  if (outline.size() == 0) return false;
  bool inside = false;
  Vec2 to = flatten(outline[outline.size() - 1]);
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec2 from = std::exchange(to, flatten(outline[i]));
    inside ^= crosses_x_ray(from, to);
  }
  return inside;
}

/// True if a point lies inside an outline, seen along the outline's unit normal.
bool encloses(const Outline& outline, const Vec3& normal, const Vec3& point);

bool has_area(const Outline& outline);
bool uses_a_dot_twice(std::span<const DotId> outline);

/// True if a to b and c to d pass through each other, seen along the unit normal.
bool segments_cross(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d, const Vec3& normal);

/// True if two sides pass through each other, seen along the normal.
bool crosses_itself(const Outline& outline);

/// True if a way from the corner along `direction` starts strictly inside the polygon.
bool leads_inside(const Outline& outline, const Vec3& normal, std::size_t corner,
                  const Vec3& direction);

/// True if a straight cut between two corners stays strictly inside the polygon.
bool is_diagonal(const Outline& outline, std::size_t from, std::size_t to);

/// The sine of the turn at `at`: positive to the left, seen from the tip of the unit `normal`.
double turn_sine(const Vec3& before, const Vec3& at, const Vec3& after, const Vec3& normal);

/// True if `at` lies on the way from `before` to `after`.
bool is_straight(const Vec3& before, const Vec3& at, const Vec3& after);

/// The share of each corner in a point of a triangle's plane.
Vec3 barycentric(const std::array<Vec3, 3>& corners, const Vec3& point);

/// The shortest step that goes 1 along each of two unit vectors.
Vec3 miter(const Vec3& first, const Vec3& second);

}  // namespace ved
