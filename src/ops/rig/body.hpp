#pragma once

#include <cmath>
#include "ops/rig/voxels.hpp"
#include "ved/ops/rigging.hpp"

namespace ved::ops::rigging {

/// A piece, in the coordinates of the cells.
struct BodyPiece {
  std::vector<Vec3> points;
  Bounds box;
  bool is_central = false;  ///< It lies on both sides of the plane of symmetry.
};

/// One half of a figure without what it carries, as a solid. It stands on `ground`, and is about a
/// hundred cells high.
struct Body {
  static constexpr int ground = 1;

  /// Throws an Error if the figure has no faces or no height.
  Body(const Figure& figure, SkeletonKind kind, const Progress* progress);

  Vec3 in_scene(const Vec3& point) const { return origin + point * cell_size; }
  bool is_solid(const Vec3& point) const { return depths(cell_at(point)) > 0; }
  int top() const { return ground + static_cast<int>(std::lround(height)); }

  Vec3 origin{0};
  double cell_size = 1;
  double height = 0;
  double asymmetry = 0;  ///< How much of the central pieces' other half has no image here.
  Voxels depths;
  Voxels central_depths;  ///< The same for the central pieces alone.
  Voxels crossings;       ///< One cell wide: where their surface passes through the plane.
  std::vector<BodyPiece> pieces;
};

}  // namespace ved::ops::rigging
