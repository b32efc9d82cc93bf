#pragma once

#include <map>

#include "ops/shapes/relief/flattening.hpp"

namespace ved::ops::flat {

/// Where each color shows. Its rings have it on their left, and do not cross.
using Painting = std::map<ColorIndex, std::vector<Ring>>;

/// Of the figures, as far as the bounds of their stencils and masks let them through.
Bounds visible_bounds(const std::vector<Figure>& figures);

/// Flattens the figures, and lays them over each other on white paper. `palette`, if there is one,
/// gets the colors.
Painting paint(const std::vector<Figure>& figures, double tolerance, Progress* progress,
               Palette* palette);

}  // namespace ved::ops::flat
