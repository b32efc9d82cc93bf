#pragma once

#include <glm/vec2.hpp>

#include "ved/base/image.hpp"

namespace ved {

inline Image blank_image(Size size, Pixel color) {
  return {size, std::vector<Pixel>(size.area(), color)};
}

inline void paste(const Image& image, Image& onto, glm::ivec2 corner, int zoom = 1) {
  for (int y = 0; y < image.size.height * zoom; ++y) {
    for (int x = 0; x < image.size.width * zoom; ++x) {
      onto.at(corner.x + x, corner.y + y) = image.at(x / zoom, y / zoom);
    }
  }
}

}  // namespace ved
