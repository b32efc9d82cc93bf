#pragma once

#include <optional>

#include "ved/workbench/workbench.hpp"

namespace ved {

// What the tools share: finding, marking and snapping to what is under the pointer.

/// How near the pointer must come to a dot or edge, in frame pixels.
double aiming_radius(const Workbench& bench);
Reach selection_reach(const Workbench& bench);

/// True once the pointer has gone further than a click's tremble.
bool has_dragged(const Workbench& bench, const Pointer& from, const Pointer& to);

/// The pointer, if it is over this view.
std::optional<Pointer> pointer_in(const Workbench& bench, ViewId view);

/// The one element of the selection mode under the pointer, or an empty selection.
Selection element_under(Workbench& bench, const Pointer& pointer);
void sketch_hover(const Scene& scene, const Selection& element, Sketch& marks);

/// Runs the `select.*` commands that bring `elements` into the selection.
void select(Workbench& bench, const Selection& elements, Combine how);

/// The dot or the point on an edge that the snapping options lead to, if any.
std::optional<Vec3> snap_to_model(const Workbench& bench, const Picker& picker,
                                  const Pointer& pointer);

/// The step that the mouse moves things by: the grid's, or about a pixel's worth without snapping.
double mouse_step(const Workbench& bench, const Pointer& pointer);

/// Where a click puts a dot: on the plane through the cursor that faces the view most.
std::optional<Vec3> place_under(Workbench& bench, const Pointer& pointer);

}  // namespace ved
