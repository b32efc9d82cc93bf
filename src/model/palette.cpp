#include "ved/model/palette.hpp"

#include <cmath>

#include "ved/geometry/color_space.hpp"
#include "ved/geometry/quantize.hpp"

namespace ved {

Rgb Ramp::shade(double brightness) const {
  const auto mix = [&](int dark, int lit) {
    return static_cast<std::uint8_t>(std::lround(dark + (lit - dark) * brightness));
  };
  const Rgb end = darkest();
  return {mix(end.r, color.r), mix(end.g, color.g), mix(end.b, color.b)};
}

std::optional<ColorIndex> Palette::find(Rgb color) const {
  const ColorIndex index = nearest(color);
  if (ramps[index].color != color) return std::nullopt;
  return index;
}

ColorIndex Palette::nearest(Rgb color) const {
  return static_cast<ColorIndex>(
      nearest_choice(ramps, [&](const Ramp& ramp) { return color_distance(ramp.color, color); }));
}

Palette default_palette() {
  std::vector<Ramp> ramps;
  for (const std::uint32_t hex : {
           0x3c3c44,  // charcoal
           0xcccccc,  // light gray
           0xe43834,  // red
           0x40bc48,  // green
           0x3868e8,  // blue
           0xfcdc38,  // yellow
           0x40d0e0,  // cyan
           0xf88c24,  // orange
           0x9c6030,  // brown
           0xffffff,  // white
           0x207438,  // dark green
           0x84b4fc,  // sky
           0xfcac9c,  // pink
           0x203880,  // navy
           0x788090,  // slate
           0xe0c088,  // sand
       }) {
    ramps.push_back({Rgb::from_hex(hex), {}});
  }
  return {std::move(ramps)};
}

}  // namespace ved
