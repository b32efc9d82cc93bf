#pragma once

#include <assimp/scene.h>

#include "io/animation/binding.hpp"

namespace ved::io {

/// The nodes, clips, bones and morph targets of a scene from Assimp.
class AssimpAnimation {
 public:
  explicit AssimpAnimation(const aiScene& scene);

  const NodeAnimation& nodes() const { return animation_; }

  Binding binding_for(const aiNode& node) const;

  /// For each vertex of one of that node's meshes, the number of its influences.
  std::vector<std::uint32_t> influences_of(const aiMesh& mesh, Binding& binding) const;

 private:
  void add_node(const aiNode& node, NodeId parent);
  void mark_joints();
  void add_clip(const aiAnimation& source);
  NodeId node_named(std::string_view name) const;

  const aiScene& scene_;
  NodeAnimation animation_;
  std::vector<Mat4> places_;
  std::map<const aiNode*, NodeId> ids_;
  std::map<std::string, NodeId, std::less<>> ids_by_name_;
};

}  // namespace ved::io
