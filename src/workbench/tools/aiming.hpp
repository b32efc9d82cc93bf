#pragma once

#include <optional>

#include "ved/workbench/workbench.hpp"

namespace ved {

// What the tools share: finding and marking what is under the pointer.

/// How near the pointer must come to a dot or edge, in frame pixels.
double aiming_radius(const Workbench& bench);
Reach selection_reach(const Workbench& bench);

/// True once the pointer has gone further than a click's tremble.
bool has_dragged(const Workbench& bench, const Pointer& from, const Pointer& to);

/// The pointer, if it is over this view.
std::optional<Pointer> pointer_in(const Workbench& bench, ViewId view);

/// The one element of the selection mode under the pointer, or an empty selection.
struct Pointed {
  Selection element;
  Vec3 point{0};
  OccurrenceId occurrence = first_occurrence;
};

Pointed element_under(Workbench& bench, const Pointer& pointer);
void sketch_hover(const Scene& scene, const Selection& element, Sketch& marks);

/// Runs the `select.*` commands that bring `elements` into the selection.
void select(Workbench& bench, const Selection& elements, Combine how);

/// On the screen.
double distance_to_path(const Vec2& pixel, const std::vector<Vec2>& path);

}  // namespace ved
