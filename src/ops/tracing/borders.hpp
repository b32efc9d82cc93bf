#pragma once

#include "ops/tracing/tiling.hpp"

namespace ved::ops::tracing {

/// A path between two colors, from one junction to the next. A loop ends with its first point.
struct Border {
  Dots path;
  Pixel left = clear_pixel;
  Pixel right = clear_pixel;
  bool has_junctions = true;
};

/// Leaves only the points where a border turns.
void drop_straight_points(std::span<const TilePoint> points, std::vector<Border>& borders);

/// Turns the steps of borders into slopes and curves of few points. Junctions stay where they are,
/// and no border comes to cross another, or to lie on another or on the outline.
void smooth_borders(const GridOutline& outline, std::vector<TilePoint>& points,
                    std::vector<Border>& borders);

}  // namespace ved::ops::tracing
