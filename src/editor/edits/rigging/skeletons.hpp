#pragma once

#include "ved/editor/command.hpp"
#include "ved/ops/rigging.hpp"

/// Between a document's objects and the algorithms that rig them.
namespace ved::edits {

/// The objects that are shown and have dots.
std::vector<ObjectId> shown_parts(const Scene& scene);

std::vector<Mesh> baked_parts(const Scene& scene, std::span<const ObjectId> objects);

/// The joints that may get weights. That leaves out the controls of an imported skeleton: joints
/// that carry nothing, and have no ancestor or descendant that does. `wanted` are never left out.
ops::Skeleton deforming_joints(const Scene& scene, std::span<const ObjectId> wanted = {});

/// Gives some objects new weights. `surroundings` are the others that make up the model.
void bind_objects(Edit& edit, std::span<const ObjectId> objects,
                  std::span<const ObjectId> surroundings, const ops::Skeleton& skeleton,
                  Progress* progress);

/// Lets the weights follow the joints that were added or moved since `before`.
void follow_changed_joints(Edit& edit, const Scene& before, std::span<const ObjectId> changed);

}  // namespace ved::edits
