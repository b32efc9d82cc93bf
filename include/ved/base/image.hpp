#pragma once

#include <cstdint>
#include <vector>

#include "ved/base/rgb.hpp"

namespace ved {

struct Size {
  int width = 0;
  int height = 0;

  std::size_t area() const { return static_cast<std::size_t>(width) * height; }
  bool operator==(const Size&) const = default;
};

/// The bytes red, green, blue, alpha in memory, on a little-endian machine. Not premultiplied.
using Pixel = std::uint32_t;

constexpr Pixel to_pixel(Rgb color, std::uint8_t alpha = 255) {
  return Pixel{color.r} | Pixel{color.g} << 8 | Pixel{color.b} << 16 | Pixel{alpha} << 24;
}
constexpr Rgb rgb_of(Pixel pixel) {
  return {static_cast<std::uint8_t>(pixel), static_cast<std::uint8_t>(pixel >> 8),
          static_cast<std::uint8_t>(pixel >> 16)};
}
constexpr std::uint8_t alpha_of(Pixel pixel) { return static_cast<std::uint8_t>(pixel >> 24); }

/// Rows from the top.
struct Image {
  Size size;
  std::vector<Pixel> pixels;

  Pixel& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * size.width + x]; }
  Pixel at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * size.width + x]; }
  bool operator==(const Image&) const = default;
};

}  // namespace ved
