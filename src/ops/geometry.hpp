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

/// For a dot that lies straight between two others: whether it does so in every shape.
bool stays_between(const Mesh& mesh, DotId before, DotId at, DotId after);

}  // namespace ved::ops
