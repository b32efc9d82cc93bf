#pragma once

#include <vector>

#include "ved/render/image.hpp"

namespace ved::gui {

/// A rectangle of pixels.
struct Patch {
  int x = 0;
  int y = 0;
  Size size;
};

/// Makes `copy` equal to a picture of its size, and returns rectangles around all that differed.
std::vector<Patch> copy_changes(const Image& picture, Image& copy);

}  // namespace ved::gui
