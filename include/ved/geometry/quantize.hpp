#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "ved/base/rgb.hpp"

namespace ved {

struct CountedColor {
  Rgb color;
  std::size_t count = 1;
};

/// At most `limit` colors that stand for distinct `colors` well: those themselves, if they fit.
std::vector<Rgb> reduce_colors(std::vector<CountedColor> colors, std::size_t limit);

/// The place in `choices` of the most similar color.
std::size_t nearest_color(std::span<const Rgb> choices, Rgb color);

}  // namespace ved
