#pragma once

#include "ved/ops/elements.hpp"

namespace ved::ops {

/// For each dot of the mesh, the dot that it would merge into, or itself. A listed dot merges into
/// the nearest earlier one within `distance` that stays, so merges never chain. They must be that
/// near in every shape too, or welding would fuse what a clip parts.
Dots merge_targets(const Mesh& mesh, const Dots& dots, double distance,
                   const Progress* progress = nullptr);

}  // namespace ved::ops
