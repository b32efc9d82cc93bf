#include "ved/geometry/stretch.hpp"

#include <cmath>

#include "ved/base/portable_math.hpp"
#include "ved/geometry/turning.hpp"

namespace ved {

std::optional<Mat3> rotation_in(const Mat3& linear) {
  // Exporters leave noise in their scales, which adds up along a limb.
  constexpr double evenness_tolerance = 3e-4;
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
    // The smaller of the two turns. The other swaps the rows, and may bring the same pair up
    // forever.
    const double excess = glm::dot(one, one) - glm::dot(other, other);
    const double twice = portable::atan2(excess < 0 ? -2 * skew : 2 * skew, std::abs(excess));
    const Mat3 turn = rotation_about(Mat3(1)[step % 3], glm::degrees(twice) / 2);
    rows = rows * turn;
    stretch.axes = stretch.axes * turn;
  }
  for (int axis = 0; axis < 3; ++axis) stretch.factors[axis] = glm::length(rows[axis]);
  return stretch;
}

}  // namespace ved
