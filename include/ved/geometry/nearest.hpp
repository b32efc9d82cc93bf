#pragma once

#include <array>

#include "ved/geometry/math.hpp"

namespace ved {

Vec3 nearest_on_segment(const Vec3& from, const Vec3& to, const Vec3& point);
Vec3 nearest_on_triangle(const std::array<Vec3, 3>& corners, const Vec3& point);

}  // namespace ved
