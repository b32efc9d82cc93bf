#pragma once

#include <cstddef>
#include <limits>
#include <span>
#include <vector>

#include "ved/base/rgb.hpp"

namespace ved {

struct CountedColor {
  Rgb color;
  std::size_t count = 1;
};

/// At most `limit` colors that stand for distinct `colors` well: those themselves, if they fit.
/// Otherwise they are means, and so mostly new colors.
std::vector<Rgb> reduce_colors(std::vector<CountedColor> colors, std::size_t limit);

/// The place of the first of the choices for which `distance` is least. No distance is negative.
template <class Choices, class Distance>
std::size_t nearest_choice(const Choices& choices, const Distance& distance) {
  std::size_t nearest = 0;
  auto least = std::numeric_limits<decltype(distance(choices[0]))>::max();
  for (std::size_t i = 0; i < choices.size() && least > 0; ++i) {
    if (const auto own = distance(choices[i]); own < least) {
      least = own;
      nearest = i;
    }
  }
  return nearest;
}

/// The place in `choices` of the most similar color.
std::size_t nearest_color(std::span<const Rgb> choices, Rgb color);

}  // namespace ved
