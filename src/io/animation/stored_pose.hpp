#pragma once

#include <span>
#include <vector>

#include "io/animation/binding.hpp"

namespace ved::io {

/// The pose that becomes a document's rest shape. It is the nodes' default pose, unless the clips
/// could not be played exactly from that.
struct StoredPose {
  std::vector<Mat4> places;  ///< Of each node, in the scene.

  /// Whether a node is elsewhere in its parent than by default. It then needs keys in every clip.
  std::vector<char> is_displaced;
};

/// Skins that were bound to one joint in different poses cannot share it. All but the first get a
/// joint of their own below it, which is added to the nodes.
StoredPose choose_stored_pose(NodeAnimation& animation, std::span<Binding> bindings);

}  // namespace ved::io
