#include "ved/geometry/polygon.hpp"

#include <algorithm>

namespace ved {

Vec3 unit_normal(const Outline& outline) { return unit_or_zero(area_vector(outline)); }

Vec3 center(const Outline& outline) {
  Vec3 sum(0);
  for (std::size_t i = 0; i < outline.size(); ++i) sum += outline[i];
  return sum / static_cast<double>(outline.size());
}

double warp(const Outline& outline) {
  if (outline.size() < 4) return 0;
  const Vec3 normal = area_vector(outline);
  double low = 0;
  double high = 0;
  double extent_squared = 0;
  for (std::size_t i = 1; i < outline.size(); ++i) {
    const Vec3 offset = outline[i] - outline[0];
    const double height = glm::dot(offset, normal);
    low = std::min(low, height);
    high = std::max(high, height);
    extent_squared = std::max(extent_squared, glm::dot(offset, offset));
  }
  const double scale = std::sqrt(extent_squared * glm::dot(normal, normal));
  return scale > 0 ? (high - low) / scale : 0;
}

bool is_convex(const Outline& outline) {
  if (outline.size() < 4) return true;
  const Vec3 normal = unit_normal(outline);
  const auto side = [&](std::size_t corner) {
    const Vec3 along = outline[outline.next(corner)] - outline[corner];
    return along - normal * glm::dot(along, normal);
  };
  Vec3 before(0);
  for (std::size_t i = outline.size(); i-- > 0 && before == Vec3(0);) before = side(i);

  // A star turns one way too, but its sides swing past any direction more than once.
  const Vec3 across = glm::cross(normal, before);
  bool was_left = false;
  int swings = 0;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec3 after = side(i);
    if (after == Vec3(0)) continue;
    const double slack = 1e-9 * std::sqrt(glm::dot(before, before) * glm::dot(after, after));
    const double turn = glm::dot(glm::cross(before, after), normal);
    if (turn < -slack || (turn <= slack && glm::dot(before, after) < 0)) return false;
    const bool is_left = glm::dot(after, across) >
                         1e-9 * std::sqrt(glm::dot(after, after) * glm::dot(across, across));
    swings += static_cast<int>(is_left && !was_left);
    was_left = is_left;
    before = after;
  }
  return swings <= 1;
}

}  // namespace ved
