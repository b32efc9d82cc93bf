#pragma once

#include "ved/model/palette.hpp"

namespace ved::io::svg {

struct Color {
  Rgb rgb;
  double alpha = 1;
};

/// A CSS color: a name, #rgb or #rrggbb with or without alpha, rgb() or hsl(). Of light-dark(), it
/// is the light one.
std::optional<Color> parse_color(std::string_view text);

}  // namespace ved::io::svg
