#pragma once

#include <glm/mat4x4.hpp>

#include "io/formats/gltf/primitive.hpp"

namespace ved::io {

using Mat4 = glm::dmat4;

/// Where the nodes of a glTF file stand, before any animation.
class NodeTree {
 public:
  explicit NodeTree(GltfFile& file);

  /// The nodes of the file's scene, each before its children.
  const std::vector<std::size_t>& shown() const { return shown_; }

  /// Its own name, or else the nearest above it: packers move a mesh to a child without one.
  std::string_view name(std::size_t node) const { return nodes_[node].name; }

  /// How many times a node shows its mesh, and where each of those copies is.
  std::size_t instance_count(std::size_t node) const;
  std::vector<Mat4> instances(std::size_t node) const;

  /// The vertices of a node's primitive under its morph weights and its skin, but before
  /// `instances` places them.
  std::vector<Vec3> shaped(std::size_t node, const GltfPrimitive& primitive) const;

 private:
  struct Node {
    JsonValue json;
    Mat4 world{1};
    std::string_view name;
  };

  std::vector<std::size_t> walk_from(const std::vector<std::size_t>& roots);
  void apply_skin(const JsonValue& skin, const GltfPrimitive& primitive,
                  std::vector<Vec3>& positions) const;

  GltfFile& file_;
  std::vector<Node> nodes_;
  std::vector<std::size_t> shown_;
};

}  // namespace ved::io
