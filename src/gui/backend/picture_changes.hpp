#pragma once

#include <vector>

#include "ved/render/pixel_box.hpp"

namespace ved::gui {

/// Makes `copy` equal to a picture of its size, and returns rectangles around all that differed.
std::vector<PixelBox> copy_changes(const Image& picture, Image& copy);

}  // namespace ved::gui
