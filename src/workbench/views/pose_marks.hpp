#pragma once

#include "ved/base/progress.hpp"
#include "ved/editor/workspace.hpp"
#include "ved/workbench/sketch.hpp"

namespace ved {

Vec3 placed_pivot(const Object& object);

/// The onion skins: what moves in the clip, at the key before a moment and at the key after it.
std::array<Wires, 2> neighboring_poses(const Workspace& work, const Moment& moment,
                                       const Progress& progress);

/// The joints that are shown, and that matter to the model.
std::vector<ObjectId> marked_joints(const Scene& scene);

/// A scene in which each polygon's color tells how much it follows a joint: from gray to red.
Scene with_weights_as_colors(Scene scene, ObjectId joint);

/// The pivots of a staged workspace, with lines to their parents'. Those of the selection stand
/// out.
void sketch_pivots(const Workspace& posed, Sketch& marks);

}  // namespace ved
