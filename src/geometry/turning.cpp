#include "ved/geometry/turning.hpp"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include "ved/base/portable_math.hpp"

namespace ved {

Quat quat_of(const Vec3& degrees) { return glm::quat_cast(rotation_xyz(degrees)); }

double degrees_between(const Quat& one, const Quat& other) {
  const Quat turn = glm::conjugate(one) * other;
  return glm::degrees(2 *
                      portable::atan2(glm::length(Vec3(turn.x, turn.y, turn.z)), std::abs(turn.w)));
}

Vec3 nearest_angles(const Mat3& rotation, const Vec3& near) {
  const auto angle = [](double sine, double cosine) {
    return glm::degrees(portable::atan2(sine, cosine));
  };
  const auto nearest = [&](const Vec3& angles) {
    return angles + 360.0 * glm::round((near - angles) / 360.0);
  };
  const double level = portable::hypot(rotation[0].x, rotation[0].y);
  // At a quarter turn about y, x and z turn about one line, and z can do it all.
  const double x = level > 1e-9 ? angle(rotation[1].z, rotation[2].z) : near.x;
  const Vec3 side = rotation * rotation_about({1, 0, 0}, -x)[1];
  const Vec3 found(x, angle(-rotation[0].z, level), angle(-side.x, side.y));
  const Vec3 one = nearest(found);
  const Vec3 other = nearest({found.x + 180, 180 - found.y, found.z + 180});
  return without_noise(glm::distance(one, near) <= glm::distance(other, near) ? one : other);
}

Vec3 turned_further(Vec3 angles, const Vec3& unit_axis, double degrees) {
  if (degrees == 0) return angles;
  const Mat3 start = rotation_xyz(angles);
  // The line that each angle turns about, once the later ones are applied.
  const Mat3 hinges(start[0], rotation_xyz({0, 0, angles.z})[1], Vec3(0, 0, 1));
  for (int i = 2; i >= 0; --i) {
    if (glm::length(glm::cross(hinges[i], unit_axis)) > 1e-9) continue;
    angles[i] += glm::dot(hinges[i], unit_axis) > 0 ? degrees : -degrees;
    return angles;
  }
  const int steps = static_cast<int>(std::min(std::ceil(std::abs(degrees) / 15), 240.0));
  for (int step = 1; step <= steps; ++step)
    angles = nearest_angles(rotation_about(unit_axis, degrees * step / steps) * start, angles);
  return angles;
}

Vec3 angles_in(const Mat3& change, const Vec3& angles) {
  const double way = glm::determinant(change) < 0 ? -1 : 1;
  Vec3 told(0);
  for (int i = 0; i < 3; ++i) told = turned_further(told, change[i], way * angles[i]);
  return told;
}

Vec3 without_noise(const Vec3& values) { return glm::round(values * 1e9) / 1e9 + 0.0; }

}  // namespace ved
