#pragma once

#include <optional>

#include "ved/base/rgb.hpp"
#include "ved/model/mesh.hpp"

namespace ved {

/// One palette entry: a color, and the dark end of its shades.
struct Ramp {
  Rgb color;
  Rgb shadow;
  bool glows = false;  ///< It shows `color` whatever the light.

  Rgb darkest() const { return glows ? color : shadow; }

  /// The darkest at brightness 0, `color` at 1, and a straight line between.
  Rgb shade(double brightness) const;
  bool operator==(const Ramp&) const = default;
};

struct Palette {
  SharedArray<Ramp> ramps;  ///< At least one, at most `max_colors`.

  std::size_t size() const { return ramps.size(); }
  std::size_t wrap(ColorIndex index) const {
    const auto count = static_cast<int>(size());
    return index >= 0 && index < count ? index : (index % count + count) % count;
  }
  const Ramp& operator[](ColorIndex index) const { return ramps[wrap(index)]; }
  std::optional<ColorIndex> find(Rgb color) const;
  ColorIndex nearest(Rgb color) const;

  bool operator==(const Palette&) const = default;
};

/// Sixteen colors, which a .V10 file's indices refer to. None is purple, the highlight.
Palette default_palette();

/// Sixteen ramps of this many shades fill VGA's 256 colors.
inline constexpr int default_shade_count = 16;

inline constexpr Rgb highlight_color = Rgb::from_hex(0xb45cff);

}  // namespace ved
