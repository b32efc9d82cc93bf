#include "ved/render/camera.hpp"

#include <algorithm>
#include <numbers>

#include "ved/base/portable_math.hpp"

namespace ved {

std::optional<Vec2> Camera::project(const Vec3& point) const {
  const Vec3 view = to_view(point);
  const double depth = projection == Projection::perspective ? distance - view.z : distance;
  if (depth < near_distance()) return std::nullopt;
  return Vec2(size.width, size.height) / 2.0 + Vec2(view.x, -view.y) * (focal / depth);
}

double Camera::pixels_per_unit(const Vec3& point) const {
  if (projection == Projection::orthographic) return focal / distance;
  return focal / std::max(distance - to_view(point).z, near_distance());
}

Ray Camera::ray_through(const Vec2& pixel) const {
  const Vec2 offset = (pixel - Vec2(size.width, size.height) / 2.0) * (distance / focal);
  const Vec3 across = right() * offset.x - up() * offset.y;
  const Vec3 to_eye = backward() * distance;
  if (projection == Projection::orthographic) return {target + to_eye + across, -backward()};
  return {target + to_eye, glm::normalize(across - to_eye)};
}

Vec3 Camera::toward_eye(const Vec3& point) const {
  if (projection == Projection::orthographic) return backward();
  return target + backward() * distance - point;
}

Vec3 view_angles(Side side) {
  constexpr std::array<Vec2, 6> pitch_and_yaw{
      {{0, 0}, {0, 180}, {0, 90}, {0, -90}, {90, 0}, {-90, 0}}};
  return {pitch_and_yaw[static_cast<std::size_t>(side)], 0};
}

Mat3 view_rotation(Side side) { return rotation_xyz(view_angles(side)); }

Mat3 orbit_rotation(const Vec3& angles) {
  return rotation_xyz({angles.x, 0, angles.z}) * rotation_xyz({0, angles.y, 0});
}

Vec3 orbit_angles(const Mat3& rotation) {
  constexpr double to_degrees = 180 / std::numbers::pi;
  // Yaw leaves the up axis alone, so where that points tells the roll and the pitch.
  const Vec3 up = rotation[1];
  const double upright = std::copysign(1.0, up.y);
  const double level = portable::hypot(up.x, up.y);
  const double roll =
      level < 1e-9 ? 0 : portable::atan2(-up.x * upright, std::abs(up.y)) * to_degrees;
  const double pitch = portable::atan2(up.z, level * upright) * to_degrees;
  const Vec3 right = rotation_xyz({pitch, 0, roll})[0] * rotation;
  return Vec3(pitch, portable::atan2(right.z, right.x) * to_degrees, roll) + 0.0;
}

Vec3 xyz_degrees(const Mat3& rotation) {
  const double level = portable::hypot(rotation[0].x, rotation[0].y);
  Vec3 radians(portable::atan2(rotation[1].z, rotation[2].z),
               portable::atan2(-rotation[0].z, level),
               portable::atan2(rotation[0].y, rotation[0].x));
  // After a quarter turn about y, the other two axes are one, and x takes all of their turn.
  if (level < 1e-9) radians = {portable::atan2(-rotation[2].y, rotation[1].y), radians.y, 0};
  return radians * (180 / std::numbers::pi);
}

Camera classic_camera(Size size, const Mat3& rotation) {
  return {.size = size, .rotation = rotation, .distance = 1024, .focal = 256.0 * size.height / 240};
}

}  // namespace ved
