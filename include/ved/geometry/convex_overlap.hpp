#pragma once

#include <span>
#include <vector>

#include "ved/geometry/math.hpp"

namespace ved {

/// The part of a convex outline where `height` is not negative. A line or a point will do too.
template <class Height>
std::vector<Vec3> clipped_outline(std::span<const Vec3> outline, const Height& height) {
  std::vector<Vec3> kept;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec3& from = outline[i];
    const Vec3& to = outline[(i + 1) % outline.size()];
    const double before = height(from);
    const double after = height(to);
    if (before >= 0) kept.push_back(from);
    const bool is_way_back_of_line = outline.size() == 2 && i == 1;
    if (before * after < 0 && !is_way_back_of_line) {
      kept.push_back(from + (to - from) * (before / (before - after)));
    }
  }
  return kept;
}

/// The part of convex `outline` that lies over convex `base`, seen along the unit vector `up`, and
/// at least `margin` inside it. `base` runs counter-clockwise about `up`. Empty if they only touch.
std::vector<Vec3> part_over(std::vector<Vec3> outline, std::span<const Vec3> base, const Vec3& up,
                            double margin);

}  // namespace ved
