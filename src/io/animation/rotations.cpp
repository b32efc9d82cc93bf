#include "io/animation/rotations.hpp"

#include <cmath>

#include "ved/base/portable_math.hpp"

namespace ved::io {

Vec3 angles_of(const Mat3& rotation, const Vec3& near) {
  const double cos_y = portable::hypot(rotation[0].x, rotation[0].y);
  // At a quarter turn about y, x and z turn about the same line, so x may stay as it is.
  constexpr double locked = 1e-5;
  const double x =
      cos_y < locked ? near.x : glm::degrees(portable::atan2(rotation[1].z, rotation[2].z));
  const Vec3 y_axis = (rotation * rotation_xyz({-x, 0, 0}))[1];
  const Vec3 first(x, glm::degrees(portable::atan2(-rotation[0].z, cos_y)),
                   glm::degrees(portable::atan2(-y_axis.x, y_axis.y)));
  const auto nearest = [&](const Vec3& angles) {
    return angles + 360.0 * glm::round((near - angles) / 360.0) + 0.0;
  };
  const Vec3 one = nearest(first);
  const Vec3 other = nearest({first.x + 180, 180 - first.y, first.z + 180});
  return glm::distance(one, near) <= glm::distance(other, near) ? one : other;
}

std::optional<Mat3> rotation_in(const Mat3& linear) {
  constexpr double tolerance = 1e-4;
  const double scale = portable::cbrt(glm::determinant(linear));
  if (!std::isnormal(scale)) return std::nullopt;
  const Mat3 even = linear / scale;
  const Mat3 rotation = glm::mat3_cast(glm::normalize(glm::quat_cast(even)));
  for (int axis = 0; axis < 3; ++axis) {
    const bool fits = glm::distance(even[axis], rotation[axis]) < tolerance;
    if (!fits) return std::nullopt;
  }
  return rotation;
}

}  // namespace ved::io
