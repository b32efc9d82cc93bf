#include "io/animation/rotations.hpp"

#include <cmath>

#include "ved/base/portable_math.hpp"

namespace ved::io {
namespace {

/// Exporters leave noise in their scales, which adds up along a limb.
constexpr double evenness_tolerance = 3e-4;

}  // namespace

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
  const double scale = portable::cbrt(glm::determinant(linear));
  if (!std::isnormal(scale)) return std::nullopt;
  const Mat3 even = linear / scale;
  const Mat3 rotation = glm::mat3_cast(glm::normalize(glm::quat_cast(even)));
  for (int axis = 0; axis < 3; ++axis) {
    const bool fits = glm::distance(even[axis], rotation[axis]) < evenness_tolerance;
    if (!fits) return std::nullopt;
  }
  return rotation;
}

bool is_without_shear(const Mat3& linear) {
  Mat3 directions;
  for (int axis = 0; axis < 3; ++axis) directions[axis] = unit_or_zero(linear[axis]);
  return rotation_in(directions).has_value();
}

Mat3 Stretch::matrix() const {
  Mat3 scaled = axes;
  for (int axis = 0; axis < 3; ++axis) scaled[axis] *= factors[axis];
  return scaled * glm::transpose(axes);
}

// The polar decomposition, by one-sided Jacobi rotations: pairs of the map's rows are turned until
// all are at right angles. Their lengths are then the factors, and the turns together the axes.
Stretch stretch_in(const Mat3& linear) {
  Mat3 rows = glm::transpose(linear) / portable::cbrt(glm::determinant(linear));
  Stretch stretch;
  constexpr int sweeps = 10;
  for (int step = 0; step < 3 * sweeps; ++step) {
    const Vec3 one = rows[(step + 1) % 3];
    const Vec3 other = rows[(step + 2) % 3];
    const double skew = glm::dot(one, other);
    if (std::abs(skew) <= 1e-12 * glm::length(one) * glm::length(other)) continue;
    const double twice = portable::atan2(2 * skew, glm::dot(one, one) - glm::dot(other, other));
    const Mat3 turn = rotation_about(Mat3(1)[step % 3], glm::degrees(twice) / 2);
    rows = rows * turn;
    stretch.axes = stretch.axes * turn;
  }
  for (int axis = 0; axis < 3; ++axis) stretch.factors[axis] = glm::length(rows[axis]);
  return stretch;
}

}  // namespace ved::io
