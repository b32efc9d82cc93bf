#pragma once

#include "ved/target/screen_palette.hpp"

namespace ved {

/// The document's, or else black, unless the scene's faces are so dark that they would vanish on
/// it.
Rgb background_for_starter(const Scene& scene);

/// As `fit_palette`, but the first color is the background. The colors must not be fixed.
ScreenPalette palette_with_background(const Palette& palette, const std::vector<bool>& used,
                                      const ScreenColors& screen, Rgb background);

/// A channel with only so many bits.
int channel_level(int channel, int bits);

}  // namespace ved
