#include "ops/shapes/relief/clearance.hpp"

#include "ved/geometry/box_tree.hpp"
#include "ved/geometry/predicates.hpp"

namespace ved::ops::flat {

double distance_to_side(const Vec3& point, const Vec3& from, const Vec3& to) {
  const Vec3 side = to - from;
  const double share = from == to ? 0 : glm::dot(point - from, side) / glm::dot(side, side);
  return glm::distance(point, from + side * std::clamp(share, 0.0, 1.0));
}

bool loops_keep_clear(std::span<const Vec3> dots, const std::vector<Dots>& loops, double gap) {
  std::vector<std::pair<DotId, DotId>> sides;
  std::vector<Bounds> boxes;
  for (const Dots& loop : loops) {
    for (std::size_t i = 0; i < loop.size(); ++i) {
      const auto [a, b] = sides.emplace_back(loop[i], loop[(i + 1) % loop.size()]);
      boxes.push_back({glm::min(dots[a], dots[b]) - gap, glm::max(dots[a], dots[b]) + gap});
    }
  }
  const BoxTree tree(boxes);
  bool clear = true;
  for (std::size_t i = 0; i < sides.size() && clear; ++i) {
    tree.near(boxes[i], [&](std::size_t j) {
      const auto [a, b] = sides[i];
      const auto [c, d] = sides[j];
      if (c == a || c == b) {
        clear = clear && (i == j || sides[i] != sides[j]);
      } else {
        clear = clear && distance_to_side(dots[c], dots[a], dots[b]) > gap &&
                !segments_cross(dots[a], dots[b], dots[c], dots[d], {0, 0, 1});
      }
    });
  }
  return clear;
}

}  // namespace ved::ops::flat
