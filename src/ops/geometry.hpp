#pragma once

#include "ved/geometry/polygon.hpp"
#include "ved/ops/elements.hpp"

namespace ved::ops {

/// A computed position, ready to store: a coordinate that only rounding keeps from being whole is
/// made whole. Throws an Error if it is past the limits.
Vec3 settled(Vec3 position);

/// Distances below this are rounding noise in a mesh of this size and place.
double tolerance_of(const Mesh& mesh);

/// The same outline the other way round, from the same first corner.
Dots reversed(std::span<const DotId> outline);

/// Drops each corner that repeats the one before it, around the end too.
void drop_doubled_corners(Dots& outline);

/// The loops of three corners or more that an outline falls into where it meets itself.
std::vector<Dots> simple_loops(const Dots& outline);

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

/// For a dot that lies straight between two others: whether it does so in every shape.
bool stays_between(const Mesh& mesh, DotId before, DotId at, DotId after);

/// The share of each corner in a point of a triangle's plane.
Vec3 barycentric(const std::array<Vec3, 3>& corners, const Vec3& point);

/// The shortest step that goes 1 along each of two unit vectors.
Vec3 miter(const Vec3& first, const Vec3& second);

}  // namespace ved::ops
