#pragma once

#include <array>

#include "ved/ops/pixel_paint.hpp"

namespace ved::ops {

/// A convex part of a triangle, all in one color.
struct CellFragment {
  std::vector<Vec3> points;
  Dots dots;  ///< For each point. Valid if it is a corner of the triangle.
  ColorIndex color = 0;
};

/// Cuts a triangle of the color `ground` along the borders of a coat's cells. Cuts that would come
/// within `tolerance` of a corner go through it.
std::vector<CellFragment> cut_into_cells(const Mesh& mesh, const std::array<DotId, 3>& triangle,
                                         ColorIndex ground, const Painting::Coat& coat,
                                         double tolerance);

}  // namespace ved::ops
