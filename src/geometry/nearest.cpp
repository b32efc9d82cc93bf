#include "ved/geometry/nearest.hpp"

#include <algorithm>

namespace ved {

Vec3 nearest_on_segment(const Vec3& from, const Vec3& to, const Vec3& point) {
  const Vec3 way = to - from;
  const double squared = glm::dot(way, way);
  if (squared == 0) return from;
  return from + way * std::clamp(glm::dot(point - from, way) / squared, 0.0, 1.0);
}

Vec3 nearest_on_triangle(const std::array<Vec3, 3>& corners, const Vec3& point) {
  const Vec3 normal = unit_or_zero(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
  bool is_over = normal != Vec3(0);
  Vec3 nearest = corners[0];
  for (std::size_t i = 0; i < 3; ++i) {
    const Vec3& to = corners[(i + 1) % 3];
    is_over = is_over && glm::dot(glm::cross(to - corners[i], point - to), normal) >= 0;
    const Vec3 on_side = nearest_on_segment(corners[i], to, point);
    if (glm::distance(on_side, point) < glm::distance(nearest, point)) nearest = on_side;
  }
  return is_over ? point - normal * glm::dot(point - corners[0], normal) : nearest;
}

}  // namespace ved
