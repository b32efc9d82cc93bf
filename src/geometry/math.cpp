#include "ved/geometry/math.hpp"

#include <cmath>
#include <glm/matrix.hpp>
#include <numbers>

#include "ved/base/portable_math.hpp"

namespace ved {

Vec3 unit_vector(Axis axis) {
  Vec3 vector(0);
  vector[index_of(axis)] = 1;
  return vector;
}

Axis dominant_axis(const Vec3& direction) {
  const Vec3 size = glm::abs(direction);
  if (size.x >= size.y && size.x >= size.z) return Axis::x;
  return size.y >= size.z ? Axis::y : Axis::z;
}

Vec3 unit_or_zero(const Vec3& vector) {
  const double length = glm::length(vector);
  return length > 0 ? vector / length : Vec3(0);
}

Vec2 cos_sin(double degrees) {
  int quarters = 0;
  const double radians = std::remquo(degrees, 90.0, &quarters) * std::numbers::pi / 180;
  // Most angles of most poses are zero.
  const double cosine = radians == 0 ? 1 : portable::cos(radians);
  const double sine = radians == 0 ? radians : portable::sin(radians);
  // Subtracting from zero, unlike negating, makes no negative zeros.
  switch (quarters & 3) {
    case 0:
      return {cosine, sine};
    case 1:
      return {0 - sine, cosine};
    case 2:
      return {0 - cosine, 0 - sine};
    default:
      return {sine, 0 - cosine};
  }
}

Mat3 axes_facing(const Vec3& unit_normal) {
  const Vec3 level(unit_normal.z, 0, 0 - unit_normal.x);
  const Vec3 first = glm::length(level) > 1e-9 ? glm::normalize(level) : Vec3(1, 0, 0);
  return {first, glm::cross(unit_normal, first), unit_normal};
}

Mat3 rotation_about(const Vec3& unit_axis, double degrees) {
  const Vec2 turn = cos_sin(degrees);
  Mat3 matrix(1);
  for (int column = 0; column < 3; ++column) {
    const Vec3 along = unit_axis * unit_axis[column];
    const Vec3 across = matrix[column] - along;
    matrix[column] = along + across * turn.x + glm::cross(unit_axis, across) * turn.y;
  }
  return matrix;
}

bool mirrors(const Affine& placement) {
  // A flat map is left with a determinant of either sign by rounding, and does not mirror.
  const Mat3& linear = placement.linear;
  const double most = glm::length(linear[0]) * glm::length(linear[1]) * glm::length(linear[2]);
  return glm::determinant(linear) < -1e-12 * most;
}

Mat3 normal_map(const Mat3& linear) {
  const Mat3 cofactors(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                       glm::cross(linear[0], linear[1]));
  return mirrors({linear}) ? -cofactors : cofactors;
}

Mat3 rotation_xyz(const Vec3& degrees) {
  return rotation_about({0, 0, 1}, degrees.z) * rotation_about({0, 1, 0}, degrees.y) *
         rotation_about({1, 0, 0}, degrees.x);
}

}  // namespace ved
