#pragma once

#include <span>

#include "ved/model/error.hpp"
#include "ved/model/scene.hpp"

/// Making one object of several, with the poses of each.
namespace ved::edits {

/// True if no clip carries any of the objects apart from the others.
bool are_carried_alike(const Scene& scene, std::span<const ObjectId> members);

/// `meshes` are those of `members`, and are about to become one mesh of the first member. It gets
/// one shape track for each clip, and the meshes get shapes to match. With `others_go`, it also
/// takes the others' place in the hierarchy.
void share_motion(Scene& scene, std::span<const ObjectId> members, std::span<Mesh> meshes,
                  bool others_go, Notes& notes);

}  // namespace ved::edits
