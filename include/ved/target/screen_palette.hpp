#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "ved/model/scene.hpp"

namespace ved {

/// What colors a machine can show.
struct ScreenColors {
  int count = 256;         ///< At once.
  int channel_bits = 8;    ///< Of red, green and blue, each.
  std::vector<Rgb> fixed;  ///< If not empty, the only colors, and the two above do not apply.
  int shades = default_shade_count;  ///< Steps of brightness in a ramp.
  bool dither = false;

  bool operator==(const ScreenColors&) const = default;
};

/// One step of a ramp: screen color `color`, with `other` in `mix` of every 16 pixels.
struct Shade {
  std::uint8_t color = 0;
  std::uint8_t other = 0;
  std::uint8_t mix = 0;

  /// By the 4x4 Bayer matrix.
  std::uint8_t at(int x, int y) const;
};

/// The nearest of up to 256 colors.
Shade plain_shade(std::span<const Rgb> colors, Rgb wanted);

/// The best blend of two of them. Unlike ones make a coarse pattern, which counts against them.
Shade dithered_shade(std::span<const Rgb> colors, Rgb wanted);

/// The colors to load into the machine, and how a scene's ramps map to them.
struct ScreenPalette {
  std::vector<Rgb> colors;  ///< Unless they are fixed, the first is black.
  int shade_count = 0;
  std::vector<Shade> shades;

  /// For an entry of the scene's palette, from dark to lit. All zero if no polygon uses it.
  std::span<const Shade> ramp(std::size_t entry) const {
    return std::span(shades).subspan(entry * shade_count, shade_count);
  }
};

/// Which entries of the palette the mesh's polygons use.
std::vector<bool> used_colors(const Mesh& mesh, const Palette& palette);

ScreenPalette fit_palette(const Palette& palette, const std::vector<bool>& used,
                          const ScreenColors& screen);

}  // namespace ved
