#include "ved/geometry/convex_overlap.hpp"

namespace ved {

std::vector<Vec3> part_over(std::vector<Vec3> outline, std::span<const Vec3> base, const Vec3& up,
                            double margin) {
  for (std::size_t i = 0; i < base.size() && !outline.empty(); ++i) {
    const Vec3 inward = unit_or_zero(glm::cross(up, base[(i + 1) % base.size()] - base[i]));
    if (inward == Vec3(0)) continue;
    const auto depth = [&](const Vec3& point) {
      return glm::dot(point - base[i], inward) - margin;
    };
    outline = clipped_outline(outline, depth);
  }
  return outline;
}

}  // namespace ved
