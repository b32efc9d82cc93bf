#pragma once

#include <glm/gtc/quaternion.hpp>
#include <optional>

#include "ved/model/math.hpp"

namespace ved::io {

using Quat = glm::dquat;

/// The degrees for `rotation_xyz`. Of the many that give this rotation, those nearest to `near`.
Vec3 angles_of(const Mat3& rotation, const Vec3& near = Vec3(0));

Quat quat_of(const Vec3& degrees);

/// Of the shortest turn from one to the other.
double degrees_between(const Quat& one, const Quat& other);

/// If a map only turns, mirrors and scales evenly, the rotation that takes each axis to its line.
std::optional<Mat3> rotation_in(const Mat3& linear);

}  // namespace ved::io
