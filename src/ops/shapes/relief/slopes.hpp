#pragma once

#include "ops/shapes/relief/mosaic.hpp"
#include "ops/solid/plane/region.hpp"
#include "ved/ops/narrowing.hpp"

namespace ved::ops::flat {

/// Simple polygons for the inside of an outer loop and its holes, which may touch themselves.
std::vector<Dots> lid_of(std::span<const Vec3> dots, const std::vector<Dots>& loops);

/// Flat faces that rise at 45 degrees from the outline of a tile, like a roof cut off level.
struct Slopes {
  std::vector<Vec3> dots;
  std::vector<Dots> faces;  ///< With those of the level top.
  std::vector<Arrow> foot;  ///< The tile's outline, in z = 0.
};

/// Where the tile is too narrow to rise so high, its slopes are steeper.
Slopes slopes_of(std::span<const Vec3> dots, const Tile& tile, double height, Progress* progress,
                 Narrowing* narrowing);

}  // namespace ved::ops::flat
