#pragma once

#include "io/animation/binding.hpp"
#include "io/formats/gltf/primitive.hpp"

namespace ved::io {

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

  /// The nodes at rest, without clips.
  NodeAnimation hierarchy() const;

  /// The joints of a node's skin, or else one for each of its instances.
  std::vector<Joint> joints(std::size_t node) const;
  const Mat4& place(std::size_t node) const { return nodes_[node].world; }

  /// For each vertex, its joints by their numbers in the skin, and their weights.
  static std::vector<JointWeights> pulls(const JsonValue& skin, const GltfPrimitive& primitive);

 private:
  struct Node {
    JsonValue json;
    Mat4 world{1};
    std::string_view name;
  };

  std::vector<std::size_t> walk_from(const std::vector<std::size_t>& roots);
  std::vector<Mat4> instances_under(const Mat4& world, std::size_t node) const;
  JsonValue morph_weights(std::size_t node) const;
  void apply_skin(std::size_t node, const GltfPrimitive& primitive,
                  std::vector<Vec3>& positions) const;

  GltfFile& file_;
  std::vector<Node> nodes_;
  std::vector<std::size_t> order_;
  std::vector<std::size_t> shown_;
};

}  // namespace ved::io
