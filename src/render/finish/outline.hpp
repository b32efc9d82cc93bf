#pragma once

#include <vector>

#include "ved/base/image.hpp"

namespace ved::render {

/// The marks of a picture of this size, and all pixels within `radius` of them.
std::vector<char> grown_marks(const std::vector<char>& marks, Size size, int radius);

/// Pixels that are at least half covered become opaque. The others take the color if they lie
/// within `width` of those, and are otherwise cleared.
void add_outline(Image& image, Rgb color, int width);

}  // namespace ved::render
