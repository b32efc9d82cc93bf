#include "ved/render/camera.hpp"

#include <algorithm>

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

Camera classic_camera(Size size, const Mat3& rotation) {
  return {.size = size, .rotation = rotation, .distance = 1024, .focal = 256.0 * size.height / 240};
}

}  // namespace ved
