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

/// In Objects mode that is a whole group or instance, and `deeper` goes one step into it.
Pointed element_under(Workbench& bench, const Pointer& pointer, bool deeper = false);

/// From where an instance shows an object back to the object itself.
Affine source_map(Workbench& bench, ObjectId object, OccurrenceId occurrence);

/// How much of a painted face is marked.
enum class HoverExtent { whole_face, piece };
void sketch_hover(const Scene& scene, const Selection& element, Sketch& marks,
                  HoverExtent extent = HoverExtent::whole_face);

/// In a clip, the image of a mirrored skin has elements of its own. This gives their originals.
Selection as_stored(const Workbench& bench, Selection seen);

/// A quick hand skips pixels. These lie a few pixels apart, and end with `to`.
std::vector<Pointer> pointers_between(const Pointer& from, const Pointer& to);

/// Runs the `select.*` commands that bring these elements into the selection.
void select(Workbench& bench, const Selection& seen, Combine how);

/// On the screen.
double distance_to_path(const Vec2& pixel, const std::vector<Vec2>& path);

}  // namespace ved
