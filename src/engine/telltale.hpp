#pragma once

#include <vector>

#include "ved/render/image.hpp"

namespace ved {

/// Keeps each ramp bright enough that the renderer does not lighten lines drawn in it.
inline constexpr std::uint8_t telltale_green = 0x80;

/// The renderer shades along each ramp. In these ramps, red and green spell the entry's number,
/// and blue runs from 0 to 255, so a pixel tells which entry it shows and how brightly.
inline Palette telltale_palette(std::size_t size) {
  std::vector<Ramp> ramps;
  for (std::size_t entry = 0; entry < size; ++entry) {
    const auto red = static_cast<std::uint8_t>(entry % 256);
    const auto green = static_cast<std::uint8_t>(entry / 256 + telltale_green);
    ramps.push_back({{red, green, 255}, {red, green, 0}});
  }
  return {std::move(ramps)};
}

inline std::size_t told_entry(Rgb told) { return (told.g - telltale_green) * 256 + told.r; }

}  // namespace ved
