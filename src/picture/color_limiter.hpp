#pragma once

#include <vector>

#include "ved/render/finish.hpp"

namespace ved {

/// The colors that a finish's limit allows to an entry of the palette, from dark to light.
std::vector<Rgb> allowed_shades(const Scene& scene, const ShotOptions& options,
                                const Finish& finish, ColorIndex entry);

/// Gives each pixel the allowed color that is nearest to it, or dithers between two.
void keep_to_color_limit(FinishedShot& shot, const Scene& scene, const ShotOptions& options,
                         const Finish& finish);

}  // namespace ved
