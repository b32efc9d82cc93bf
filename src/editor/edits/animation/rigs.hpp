#pragma once

#include "editor/edits/selection/part.hpp"

/// Keeping rigs and keys right while the rest shape is modeled.
namespace ved::edits {

/// Copies of some objects, which will be numbered from `first`, with the parents and joints among
/// them. `ids` are sorted. Any other parent or joint keeps its number.
std::vector<Object> copies_of(const Scene& scene, const std::vector<ObjectId>& ids,
                              std::size_t first);

/// Readies the objects of `source` to be appended to `scene`, which gains the clips that they use.
/// Clips of one name are the same clip.
std::vector<Object> adopted_objects(Scene& scene, const Scene& source);

/// An object's shape tracks alone.
Rig shape_tracks_of(const Rig& rig);

/// After any edit: a mesh that was made anew gets its shapes back, and seams stay closed in them.
void mend_shapes(const Scene& before, Scene& after, Progress* progress);

}  // namespace ved::edits
