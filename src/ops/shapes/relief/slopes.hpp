#pragma once

#include "ops/shapes/relief/mosaic.hpp"

namespace ved::ops::flat {

/// Flat faces that rise at 45 degrees from the outline of a tile, like a roof cut off level.
struct Slopes {
  std::vector<Vec3> dots;
  std::vector<Dots> faces;
  std::vector<Dots> feet;    ///< The tile's loops, in z = 0. Their dots come first.
  std::vector<Dots> crests;  ///< What the loops have become at the top.
};

/// Nothing if a part of the tile is too narrow to rise so high.
std::optional<Slopes> slopes_of(std::span<const Vec3> dots, const Tile& tile, double height);

}  // namespace ved::ops::flat
