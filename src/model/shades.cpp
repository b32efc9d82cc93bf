#include "ved/model/shades.hpp"

#include <algorithm>
#include <cmath>

#include "ved/geometry/color_space.hpp"

namespace ved {
namespace {

/// In sixths of the color wheel, from red by way of yellow. The color is not gray.
double hue_in_sixths(const Vec3& color, double chroma) {
  const double most = std::max({color.r, color.g, color.b});
  if (most == color.r) return (color.g - color.b) / chroma;
  if (most == color.g) return 2 + (color.b - color.r) / chroma;
  return 4 + (color.r - color.g) / chroma;
}

Vec3 pure_color_of_hue(double sixths) {
  const Vec3 phase = glm::mod(sixths + Vec3(0, 4, 2), 6.0);
  return glm::clamp(glm::abs(phase - 3.0) - 1.0, 0.0, 1.0);
}

}  // namespace

Rgb tinted_shadow(Rgb color) {
  constexpr Vec3 shadow_of_white(0.25, 0.26, 0.46);
  constexpr double violet = 4.3;
  constexpr double greenest_yellow = 1.15;
  constexpr double longest_turn = 0.75;

  const Vec3 lit = to_channels(color);
  const double value = std::max({lit.r, lit.g, lit.b});
  const double chroma = value - std::min({lit.r, lit.g, lit.b});
  if (chroma == 0) return to_rgb(shadow_of_white * value);
  const double hue = hue_in_sixths(lit, chroma);
  const double way = (hue < greenest_yellow ? violet - 6 : violet) - hue;
  const Vec3 turned = pure_color_of_hue(hue + std::clamp(way * 0.4, -longest_turn, longest_turn));
  const Vec3 colored = turned * 0.32 + Vec3(0.05, 0.03, 0.13);
  return to_rgb(glm::mix(shadow_of_white, colored, std::min(1.0, 1.6 * chroma / value)) * value);
}

bool is_tinted(const Ramp& ramp) {
  return ramp.shadow != Rgb() && ramp.shadow == tinted_shadow(ramp.color);
}

Shades shades_of(const Palette& palette) {
  return std::ranges::any_of(palette.ramps, is_tinted) ? Shades::tinted : Shades::black;
}

Ramp with_shades(Ramp ramp, Shades shades) {
  if (ramp.shadow == Rgb() || is_tinted(ramp))
    ramp.shadow = shades == Shades::tinted ? tinted_shadow(ramp.color) : Rgb();
  return ramp;
}

Palette with_shades(Palette palette, Shades shades) {
  for (Ramp& ramp : palette.ramps.edit()) ramp = with_shades(ramp, shades);
  return palette;
}

}  // namespace ved
