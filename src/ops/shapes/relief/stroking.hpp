#pragma once

#include "ops/shapes/relief/flattening.hpp"

namespace ved::ops::flat {

/// Rings that wind around what the stroke covers, and may cross. Round parts stray about
/// `tolerance` from their true shape.
std::vector<Ring> stroke_outlines(const std::vector<Contour>& contours, const LineStyle& style,
                                  double tolerance);

}  // namespace ved::ops::flat
