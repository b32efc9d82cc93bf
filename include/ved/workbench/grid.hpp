#pragma once

#include <vector>

#include "ved/render/renderer.hpp"

namespace ved {

/// Red, green and blue for x, y and z.
Rgb axis_color(Axis axis);

/// The keypad's coarse step for a model: 10 for VED's sizes, else a power of ten that suits it.
double grid_step_for(const Bounds& box);

/// A round size for painted cells: 10 of them span a simple model, and 30 a detailed one.
double cell_size_for(const Bounds& box, std::size_t polygons);

/// The spacing of the lines on show, which the mouse snaps to: the smallest of 1, 2, 5, 10... times
/// `step` that leaves `min_pixels` between them.
double shown_grid_step(const Camera& camera, double step, double min_pixels);

/// The nearest multiple, without the stray digits that a step such as 0.1 would leave.
double snapped(double value, double step);

struct GridLook {
  Plane plane;  ///< Its normal is an axis.
  double step = 10;
  Rgb color = Rgb::from_hex(0xc0c8e0);
};

std::vector<Guide> grid_guides(const Camera& camera, const GridLook& look);

}  // namespace ved
