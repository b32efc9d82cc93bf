#pragma once

#include "ops/rig/bones.hpp"

namespace ved::ops::rigging {

/// For each point of the figure.
std::vector<SkinWeights> point_weights(const Figure& figure, const Skeleton& skeleton,
                                       std::span<const Bone> bones, Progress* progress);

}  // namespace ved::ops::rigging
