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

bool is_without_shear(const Mat3& linear) {
  Mat3 directions;
  for (int axis = 0; axis < 3; ++axis) directions[axis] = unit_or_zero(linear[axis]);
  return rotation_in(directions).has_value();
}

}  // namespace ved::io
