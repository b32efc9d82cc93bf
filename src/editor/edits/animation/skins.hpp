#pragma once

#include "ved/editor/command.hpp"
#include "ved/model/skin.hpp"

/// Keeping skins and skeletons right while objects are joined, copied, mirrored and erased.
namespace ved::edits {

/// The objects without dots that some objects need for their poses: their joints, what carries
/// those, and the joints that hang from them. In order.
std::vector<ObjectId> skeleton_of(const Scene& scene, std::span<const ObjectId> objects);

/// The same, less what a shown object that is not among them needs too. `objects` are sorted.
std::vector<ObjectId> own_skeleton_of(const Scene& scene, std::span<const ObjectId> objects);

/// Whether any of them has a skin, or hangs from a joint.
bool follow_joints(const Scene& scene, std::span<const ObjectId> objects);

/// Gives the weight that a mesh has for its own object to a joint that moves alike, so that it can
/// go into any other object. The scene gains that joint if it has none.
void bind_to_carrier(Workspace& work, ObjectId object, Mesh& mesh);

/// Gives the weights of joints that are about to go to their nearest ancestors that stay.
/// `leaving` are sorted.
void hand_up_weights(Edit& edit, std::span<const ObjectId> leaving);

/// For each joint, the one that lies at its reflection, if that is another.
std::map<ObjectId, ObjectId> mirror_joints(const Scene& scene, const Mirror& mirror);

/// After any edit: a skin with a live mirror knows its joints' twins, and one without dots is gone.
void mend_skins(const Scene& before, Scene& after);

/// Without the joints, which have nothing to model.
std::vector<ObjectId> without_joints(const Scene& scene, std::vector<ObjectId> ids);

}  // namespace ved::edits
