#pragma once

#include "ved/geometry/polygon.hpp"
#include "ved/ops/elements.hpp"

namespace ved::ops {

/// Few simple polygons that cover what lies inside `outer` and outside the holes, and face as it
/// does. Holes may run either way, and touch at dots. Throws an Error if outlines cross.
std::vector<Dots> polygons_between(std::span<const Vec3> dots, Dots outer, std::vector<Dots> holes);

/// The same in triangles, for rims that are not in one plane.
std::vector<Dots> triangles_between(std::span<const Vec3> dots, Dots outer,
                                    std::vector<Dots> holes);

}  // namespace ved::ops
