#pragma once

#include <optional>
#include <string_view>

#include "ved/geometry/math.hpp"

namespace ved::io::svg {

/// Matrices for the points (x, y, 1).
Mat3 translation(const Vec2& offset);
Mat3 stretching(const Vec2& factors);
Mat3 turning(double degrees);

/// A list such as "translate(4 2) scale(3)". Percentages are of `box`, which is a size.
std::optional<Mat3> parse_transform(std::string_view text, const Vec2& box);

/// A place such as "left 20%", from the corner of a box of that size.
std::optional<Vec2> parse_origin(std::string_view text, const Vec2& box);

}  // namespace ved::io::svg
