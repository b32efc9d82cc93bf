#pragma once

#include "ops/solid/exact/points.hpp"
#include "ops/solid/plane/region.hpp"

namespace ved::ops {

/// Triangles that close the holes of a surface, whose rims run as `rims` do. They may overlap or
/// cross the surface, so they serve to tell inside from outside, and not to be seen. Nothing if
/// they would have more than `most_area`.
std::optional<std::vector<Triangle>> lids_over(std::span<const Vec3> dots, std::vector<Arrow> rims,
                                               double most_area, const Progress* progress);

}  // namespace ved::ops
