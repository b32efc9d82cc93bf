#pragma once

#include "ops/shapes/relief/painting.hpp"

namespace ved::ops::flat {

/// A connected patch of one color, which lies to the left of its loops. A loop passes a dot twice
/// where the patch touches itself.
struct Tile {
  ColorIndex color = 0;
  std::vector<Dots> loops;  ///< The outer one, and then the holes.
};

/// Patches in z = 0 that share their dots wherever they meet.
struct Mosaic {
  std::vector<Vec3> dots;
  std::vector<Tile> tiles;
};

/// Gaps, slivers and kinks that are narrower than `noise` go.
Mosaic mosaic_of(const Painting& painting, double noise);

}  // namespace ved::ops::flat
