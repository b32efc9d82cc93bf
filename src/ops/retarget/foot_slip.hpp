#pragma once

#include <optional>
#include <span>
#include <vector>

#include "ved/base/vector.hpp"

namespace ved::ops::retarget {

/// How far a foot slides from one frame to the next. It has no value while the foot is in the air.
using Slip = std::optional<Vec3>;

/// For each frame, how to move the foot so that it holds still while it is down. No nudge is longer
/// than `most`, and in a loop the last equals the first. There is one more frame than slips.
std::vector<Vec3> nudges_against(std::span<const Slip> slips, bool loops, double most);

}  // namespace ved::ops::retarget
