#pragma once

#include "ved/base/image.hpp"

namespace ved::render {

/// Pixels that are at least half covered become opaque. The others take the color if they lie
/// within `width` of those, and are otherwise cleared.
void add_outline(Image& image, Rgb color, int width);

}  // namespace ved::render
