#pragma once

#include <vector>

#include "ved/base/progress.hpp"
#include "ved/model/palette.hpp"

namespace ved {

/// Corners in a picture's space: x right and y up in pixels, and z toward a viewer at infinity.
using PictureOutline = std::vector<Vec3>;

/// A patch of one color that faces the viewer.
struct Patch {
  PictureOutline outline;
  std::vector<PictureOutline> facets;  ///< The same area in flat, convex parts.
  Rgb color;
  bool is_face = true;  ///< Otherwise it stands for a line or a point.
};

/// The patches from back to front, so that painting them gives what a depth buffer would. Only
/// those are cut that pass through each other, or overlap in a cycle.
std::vector<Patch> stacked(std::vector<Patch> patches, Progress* progress);

}  // namespace ved
