#pragma once

#include <map>
#include <string>

#include "ved/model/scene.hpp"

/// In glTF, an instance is a node under which the nodes of its source are repeated. They name the
/// same meshes, and have the same keys. The nodes' extras let ved undo that.
namespace ved::io {

/// Writes out the instances that nodes cannot stand for: sheared ones, and those of a skin.
Scene with_instances_fit_for_gltf(Scene scene);

/// A node that repeats another, or that only places such nodes.
struct RepeatedNode {
  ObjectId original;      ///< Whose mesh it shows, if any.
  std::string placement;  ///< Its translation, rotation and scale, if its rig does not give those.
};

/// Appends those nodes to a scene whose meshes are in their nodes' coordinates.
std::map<ObjectId, RepeatedNode> add_repeated_nodes(Scene& nodes);

/// The member of an instance's extras.
std::string instance_extra(const Instance& instance);

}  // namespace ved::io
