#pragma once

#include "ops/rig/legs.hpp"

namespace ved::ops::rigging {

/// Shoulder, elbow, wrist and fingertips, if there is an arm. `leg` ends below the trunk, and
/// `neck` is where the neck leaves it.
std::optional<LimbJoints> arm_joints(const Body& body, std::span<const LegSlice> leg,
                                     const Vec3& neck, const Progress* progress);

}  // namespace ved::ops::rigging
