#pragma once

#include <span>

#include "io/formats/gltf/node_tree.hpp"

namespace ved::io {

/// Gives back the instances of a file that ved wrote. `parts` has the object of each node.
void restore_instances(Scene& scene, const GltfFile& file, std::span<const ObjectId> parts);

/// Of the objects whose nodes name one mesh, all but one become instances of that one. `nodes` has
/// the node of each of the first objects.
void share_repeated_meshes(Scene& scene, const GltfFile& file, const NodeTree& tree,
                           std::span<const std::size_t> nodes);

}  // namespace ved::io
