#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "ved/model/mesh.hpp"

namespace ved {

/// An sRGB color.
struct Rgb {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;

  /// From 0xRRGGBB.
  static constexpr Rgb from_hex(std::uint32_t hex) {
    return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
            static_cast<std::uint8_t>(hex)};
  }
  constexpr std::uint32_t hex() const { return std::uint32_t{r} << 16 | std::uint32_t{g} << 8 | b; }
  bool operator==(const Rgb&) const = default;
};

/// "rrggbb".
std::string to_text(Rgb color);

/// Reads "RRGGBB" or "#RRGGBB" in either letter case.
std::optional<Rgb> parse_rgb(std::string_view text);

/// How unlike two colors look, on no particular scale.
int color_distance(Rgb first, Rgb second);

/// One palette entry: a color, and the dark end of its shades.
struct Ramp {
  Rgb color;
  Rgb shadow;

  /// `shadow` at brightness 0, `color` at 1, and a straight line between.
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
