#pragma once

#include "ops/shapes/relief/flattening.hpp"

namespace ved::ops::flat {

/// A corner of a flattened contour, with its directions as unit vectors.
struct Knot {
  Vec2 point{0};
  double distance = 0;  ///< From the start, along the curves themselves.
  Vec2 arriving{1, 0};  ///< The tangents of the curves, which joins and caps follow.
  Vec2 leaving{1, 0};
  Vec2 side_before{1, 0};  ///< The same, unless the straight side there runs quite another way.
  Vec2 side_after{1, 0};
};

/// What a stroke follows. In a closed one, the last knot is the first again.
struct Centerline {
  std::vector<Knot> knots;
  bool is_closed = false;

  double length() const { return knots.back().distance - knots.front().distance; }
};

/// The contours, or their dashes, in the space of the style's lengths. They have the corners that
/// `flattened` gives, so that even a thin stroke stays on the edge of its fill.
std::vector<Centerline> centerlines(const std::vector<Contour>& contours, const LineStyle& style,
                                    double tolerance);

Centerline backward(Centerline line);

}  // namespace ved::ops::flat
