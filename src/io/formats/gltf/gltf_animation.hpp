#pragma once

#include "io/formats/gltf/node_tree.hpp"

namespace ved::io {

NodeAnimation read_gltf_animation(GltfFile& file, const NodeTree& tree);

/// Finds what moves the vertices of one node's mesh.
class GltfBinder {
 public:
  GltfBinder(GltfFile& file, const NodeTree& tree, std::size_t node);

  /// Fills `influence_sets` for the vertices of one instance of a primitive.
  void start(const GltfPrimitive& primitive, std::size_t instance);

  Binding binding;
  std::vector<std::uint32_t> influence_sets;

 private:
  JsonValue skin_;
  std::vector<std::size_t> joint_numbers_;  ///< In `binding`, for those of `NodeTree::joints`.
};

}  // namespace ved::io
