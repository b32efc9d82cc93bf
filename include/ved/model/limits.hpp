#pragma once

#include <cstddef>

#include "ved/geometry/math.hpp"

namespace ved {

/// What one document can hold. Readers and commands refuse more before they allocate it.
inline constexpr std::size_t max_dots = 20'000'000;
inline constexpr std::size_t max_polygons = 20'000'000;
inline constexpr std::size_t max_corners = 80'000'000;
inline constexpr std::size_t max_objects = 100'000;
inline constexpr std::size_t max_colors = 32'767;

struct Counts {
  std::size_t dots = 0;
  std::size_t polygons = 0;
  std::size_t corners = 0;
};

/// Throws an Error that names the limit that `counts` would pass.
void require_within_limits(const Counts& counts);

/// False for NaN too.
inline bool within_limits(const Vec3& point) {
  return std::abs(point.x) <= max_coordinate && std::abs(point.y) <= max_coordinate &&
         std::abs(point.z) <= max_coordinate;
}

}  // namespace ved
