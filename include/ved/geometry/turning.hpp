#pragma once

#include <glm/gtc/quaternion.hpp>

#include "ved/geometry/math.hpp"

/// Turns as keys hold them: degrees about x, then y, then z, which may pass a full turn.
namespace ved {

using Quat = glm::dquat;

Quat quat_of(const Vec3& degrees);

/// Of the shortest turn from one to the other.
double degrees_between(const Quat& one, const Quat& other);

/// Of all the angles that give `rotation`, those nearest to `near`.
Vec3 nearest_angles(const Mat3& rotation, const Vec3& near = Vec3(0));

/// The angles after a further turn. They get there without a jump, so full turns add up.
Vec3 turned_further(Vec3 angles, const Vec3& unit_axis, double degrees);

/// The same turn as told in other axes. `change` is a rotation or a reflection.
Vec3 angles_in(const Mat3& change, const Vec3& angles);

/// Without the noise that going through matrices leaves: to nine places.
Vec3 without_noise(const Vec3& values);

}  // namespace ved
