#pragma once

#include <optional>

#include "ved/base/progress.hpp"
#include "ved/ops/elements.hpp"

namespace ved::ops {

enum class Landing {
  touch,  ///< It stops at the first contact.
  sink,   ///< It goes on until none of its lowest dots is left above the ground, as on a slope.
};

/// How far `falling` goes down before it rests on faces of `ground` that face up. Less than 0 if it
/// is stuck or buried in the ground, and must rise. Nothing if there is no ground for it.
std::optional<double> fall_distance(const Mesh& falling, const Mesh& ground, Landing landing,
                                    Progress* progress = nullptr);

/// For each box, the number of the first one that it touches, directly or through others.
std::vector<std::size_t> touching_groups(std::span<const Bounds> boxes);

}  // namespace ved::ops
