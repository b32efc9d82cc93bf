#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "io/formats/gltf/glb_instances.hpp"
#include "io/formats/gltf/gltf_layout.hpp"
#include "ved/model/scene.hpp"

namespace ved::io {

/// A scene arranged as glTF's nodes, with one skin that all skinned meshes share.
///
/// In glTF only joints move a skin, and its node should stand alone at the origin. So a skinned
/// object that has a part in the hierarchy is split: it stays as an empty node, which takes the
/// object's own weight, and its mesh goes to a new node. The nodes' extras let ved undo that.
class GltfScene {
 public:
  /// It must have no live mirrors. With `all_as_skin`, rigid parts are skinned to themselves.
  GltfScene(Scene scene, bool all_as_skin);

  /// An object for each node, with its dots in that node's coordinates. No weight is left for a
  /// dot's own object.
  const Scene& scene() const { return scene_; }

  /// A node's place among the joints of the skin.
  std::uint16_t joint_number(ObjectId node) const { return joint_numbers_[node]; }

  /// The node's translation, rotation and scale, each after a comma.
  std::string placement_json(ObjectId node) const;

  /// For a node that shows the mesh of an earlier one, that node.
  ObjectId original_of(ObjectId node) const;

  /// The node's member "extras" after a comma, or nothing.
  std::string extras_json(ObjectId node) const;

  /// The skin, if there is one. The data of its accessor is added to `numbers`.
  JsonList lay_out_skin(GltfLayout& layout, std::vector<float>& numbers) const;

 private:
  void split_off_skins();
  void list_joints();
  void add_common_root();

  Scene scene_;
  std::vector<ObjectId> joints_;  ///< Each after its parent, as raylib needs them.
  std::vector<std::uint16_t> joint_numbers_;
  std::map<ObjectId, ObjectId> owners_;  ///< For a mesh that was split off, its object.
  ObjectId root_;
  std::map<ObjectId, RepeatedNode> repeated_;
};

}  // namespace ved::io
