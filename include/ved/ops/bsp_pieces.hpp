#pragma once

#include <vector>

#include "ved/geometry/polygon.hpp"

namespace ved::ops {

/// Polygons as lists of dots.
using Pieces = std::vector<std::vector<DotId>>;

/// The face's triangles, as it folds everywhere else.
Pieces triangle_pieces(const Outline& outline);

/// The polygon itself if it is convex, or else few convex parts of it. No dots are added.
Pieces convex_pieces(const Outline& outline);

/// Convex parts that each stray from a plane by no more than `slack`.
Pieces flat_convex_pieces(const Outline& outline, double slack);

/// The plane through the polygon's center. Its normal is zero if the polygon has no area.
Plane plane_of(const Outline& outline);

/// The least and greatest height of a polygon's corners above a plane.
struct Heights {
  double low = 0;
  double high = 0;

  double reach() const { return high > -low ? high : -low; }
};

inline Heights heights_above(const Plane& plane, const Outline& outline) {
  const double first = plane.distance_to(outline[0]);
  Heights heights{first, first};
  for (std::size_t i = 1; i < outline.size(); ++i) {
    const double height = plane.distance_to(outline[i]);
    heights.low = height < heights.low ? height : heights.low;
    heights.high = height > heights.high ? height : heights.high;
  }
  return heights;
}

}  // namespace ved::ops
