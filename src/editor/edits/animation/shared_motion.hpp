#pragma once

#include <span>

#include "ved/editor/command.hpp"

/// Making one object of several, with the poses of each.
namespace ved::edits {

/// True if no clip carries any of the objects apart from the others.
bool are_carried_alike(const Scene& scene, std::span<const ObjectId> members);

/// The rig for one mesh that is made of `meshes`, which are those of `members`. It is carried as
/// `leader` is, and has one shape track for each clip. The meshes get shapes to match.
Rig shared_rig(const Scene& scene, std::span<const ObjectId> members, std::span<Mesh> meshes,
               ObjectId leader, Edit& edit);

struct Sharing {
  bool others_go = false;  ///< The first member takes their place in the hierarchy.
  bool still_ones_ride =
      false;  ///< Beside a moving member, a still one's mesh is left without shapes.
};

/// Gives the first member that rig. All other objects keep their poses.
void share_motion(Edit& edit, std::span<const ObjectId> members, std::span<Mesh> meshes,
                  Sharing how);

}  // namespace ved::edits
