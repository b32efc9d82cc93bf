#include "ved/workbench/viewpoint.hpp"

#include <algorithm>

#include "ved/base/error.hpp"
#include "ved/model/staging.hpp"

namespace ved {

Camera Viewpoint::camera(Size size, const Mat3& spin) const {
  // Outside a camera, it has VED's field of view across the shorter side.
  const double focal = fov ? CameraView{.fov = *fov}.focal_length(size.height)
                           : classic_camera({0, std::min(size.width, size.height)}).focal;
  return {size, orbit_rotation(angles) * spin, target, distance, focal, projection};
}

void Viewpoint::look_from(Side side) { angles = view_angles(side); }

void Viewpoint::orbit(const Vec3& degrees) {
  for (int i = 0; i < 3; ++i) angles[i] = std::remainder(angles[i] + degrees[i], 360.0);
}

void Viewpoint::pan(const Camera& camera, const Vec2& pixels) {
  target += (camera.up() * pixels.y - camera.right() * pixels.x) * (distance / camera.focal);
  target = glm::clamp(target, -max_coordinate, max_coordinate);
}

void Viewpoint::zoom(const Camera& camera, const Vec2& pixel, double factor) {
  const Vec2 offset = pixel - Vec2(camera.size.width, camera.size.height) / 2.0;
  pan(camera, -offset);
  set_distance(distance / factor);
  pan(camera, offset);
}

void Viewpoint::set_distance(double wanted) {
  distance = std::clamp(wanted, 1e-9, 10 * max_coordinate);
}

void Viewpoint::frame(const Bounds& box) {
  target = box.center();
  const double radius = glm::length(box.size()) / 2;
  if (radius > 0) set_distance(radius * 2.5);
}

void Spin::advance(double seconds) {
  angles = glm::mod(angles + direction * (speed * seconds), 360.0);
}

std::string orbit_text(const Camera& camera) {
  const glm::ivec3 angles(glm::round(orbit_angles(camera.rotation)));
  const std::string level = fmt::format("{}, {}", angles.y, angles.x);
  return angles.z == 0 ? level : fmt::format("{}, roll {}", level, angles.z);
}

std::optional<Side> side_seen(const Camera& camera) {
  for (std::size_t i = 0; i < side_names.size(); ++i) {
    if (camera.rotation == view_rotation(static_cast<Side>(i))) return static_cast<Side>(i);
  }
  return std::nullopt;
}

ScreenAxes nearest_axes(const Camera& camera) {
  const auto nearest = [](const Vec3& direction) {
    const Axis axis = dominant_axis(direction);
    return unit_vector(axis) * (direction[index_of(axis)] < 0 ? -1.0 : 1.0);
  };
  const Vec3 right = nearest(camera.right());
  const Vec3 up = nearest(camera.up() * (1.0 - glm::abs(right)));
  return {right, up, glm::cross(right, up)};
}

std::optional<Vec3> point_under(const Camera& camera, const Vec2& pixel, const Plane& plane) {
  const Ray ray = camera.ray_through(pixel);
  const double approach = glm::dot(ray.direction, plane.normal);
  if (std::abs(approach) < 1e-3) return std::nullopt;
  const double travel = -plane.distance_to(ray.origin) / approach;
  if (travel < 0 && camera.projection == Projection::perspective) return std::nullopt;
  return ray.origin + ray.direction * travel;
}

}  // namespace ved
