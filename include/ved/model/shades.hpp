#pragma once

#include "ved/model/palette.hpp"

namespace ved {

/// Where a color's shades lead: to black, or to a tint as a pixel artist would choose it.
enum class Shades { black, tinted };
inline constexpr std::array<std::string_view, 2> shades_names{"black", "tinted"};

/// Dark, with its hue turned toward violet: yellow by way of orange, and green by way of blue.
Rgb tinted_shadow(Rgb color);

bool is_tinted(const Ramp& ramp);

/// Tinted if any entry is.
Shades shades_of(const Palette& palette);

/// A shadow color that was chosen by hand stays.
Ramp with_shades(Ramp ramp, Shades shades);
Palette with_shades(Palette palette, Shades shades);

}  // namespace ved
