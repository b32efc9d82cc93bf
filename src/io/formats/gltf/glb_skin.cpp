#include "io/formats/gltf/glb_skin.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "io/formats/gltf/glb_animation.hpp"
#include "ved/base/text.hpp"
#include "ved/model/hierarchy.hpp"
#include "ved/model/skin.hpp"

namespace ved::io {
namespace {

/// The objects that are joints, or that any dot has weight for.
std::vector<char> acting_as_joints(const Scene& scene) {
  std::vector<char> acts(scene.objects.size());
  for (const ObjectId id : scene.object_ids()) {
    const Object& object = scene.objects[id];
    const auto has_own = [](const SkinWeights& one) { return one.share_of(ObjectId()) > 0; };
    if (object.rig.is_joint || std::ranges::any_of(skin_of(object.mesh), has_own)) acts[id] = 1;
    for (const ObjectId joint : joints_of(object.mesh)) acts[joint] = 1;
  }
  return acts;
}

bool is_placed(const Rig& rig) {
  return rig.parent.valid() || rig.pivot || rig.axes != Vec3(0) ||
         std::ranges::any_of(rig.motions, [](const auto& one) { return one.second.carries(); });
}

/// Takes an object's mesh and shape keys.
Object take_mesh(Object& object) {
  Object taken{object.name, std::exchange(object.mesh, {})};
  for (auto& [clip, motion] : object.rig.motions) {
    if (!motion.shape.empty()) taken.rig.motions[clip].shape = std::exchange(motion.shape, {});
  }
  return taken;
}

}  // namespace

GltfScene::GltfScene(Scene scene, bool all_as_skin) : scene_(std::move(scene)) {
  for (Object& object : scene_.objects) {
    if (object.mesh.polygon_count() == 0) {
      set_skin(object.mesh, {});
    } else if (all_as_skin && !is_skinned(object.mesh)) {
      set_skin(object.mesh, std::vector<SkinWeights>(object.mesh.dot_count()));
    }
  }
  split_off_skins();
  list_joints();
  add_common_root();
  scene_ = in_node_coordinates(std::move(scene_));
  repeated_ = add_repeated_nodes(scene_);
}

std::string GltfScene::placement_json(ObjectId node) const {
  const bool is_given = repeated_.contains(node) && !repeated_.at(node).placement.empty();
  return is_given ? repeated_.at(node).placement : node_placement_json(scene_, node);
}

ObjectId GltfScene::original_of(ObjectId node) const {
  return repeated_.contains(node) ? repeated_.at(node).original : ObjectId();
}

void GltfScene::split_off_skins() {
  std::vector<char> is_followed = acting_as_joints(scene_);
  for (const Object& object : std::as_const(scene_.objects)) {
    if (object.rig.parent.valid()) is_followed[object.rig.parent] = 1;
  }
  for (const ObjectId id : scene_.object_ids()) {
    Object& object = scene_.objects[id];
    if (!is_skinned(object.mesh) || (!is_followed[id] && !is_placed(object.rig))) continue;
    Object skin = take_mesh(object);
    reassign_weights(skin.mesh, [&](ObjectId joint) { return joint.valid() ? joint : id; });
    owners_[ObjectId(scene_.objects.size())] = id;
    scene_.objects.push_back(std::move(skin));
  }
}

/// What carries a joint is listed too, because some engines play nothing but the joints.
void GltfScene::list_joints() {
  const Scene& scene = scene_;
  std::vector<char> is_listed = acting_as_joints(scene);
  const std::vector<ObjectId> order = parents_first(scene);
  for (const ObjectId id : std::vector(order.rbegin(), order.rend())) {
    const ObjectId parent = scene.objects[id].rig.parent;
    if (is_listed[id] && parent.valid()) is_listed[parent] = 1;
  }
  joint_numbers_.resize(order.size());
  for (const ObjectId id : order) {
    if (!is_listed[id]) continue;
    constexpr std::size_t most = std::numeric_limits<std::uint16_t>::max();
    if (joints_.size() == most) fail("a GLB file holds at most {}", counted(most, "joint"));
    joint_numbers_[id] = static_cast<std::uint16_t>(joints_.size());
    joints_.push_back(id);
  }
}

/// glTF wants all joints of a skin in one tree.
void GltfScene::add_common_root() {
  std::vector<ObjectId> tops = joints_;
  std::erase_if(tops, [&](ObjectId id) { return scene().objects[id].rig.parent.valid(); });
  if (tops.size() < 2) return;
  root_ = ObjectId(scene_.objects.size());
  scene_.objects.push_back({"skeleton"});
  for (const ObjectId id : tops) scene_.objects[id].rig.parent = root_;
}

std::string GltfScene::extras_json(ObjectId node) const {
  if (repeated_.contains(node)) return R"(,"extras":{"repeated":true})";
  const Rig& rig = scene_.objects[node].rig;
  JsonList members;
  if (const auto& instance = scene_.objects[node].instance) members.add(instance_extra(*instance));
  // Otherwise a node at the origin stands for an object without a pivot. The name "pivot" is taken:
  // three.js reads that as a point.
  if (rig.pivot == Vec3(0)) members.add(R"("has_pivot":true)");
  const bool is_listed = node != root_ && !joints_.empty() && joints_[joint_numbers_[node]] == node;
  if (is_listed && !rig.is_joint) members.add(R"("part":true)");
  if (owners_.contains(node)) members.add(fmt::format(R"("skin_of":{})", owners_.at(node).value));
  if (node == root_) members.add(R"("root":true)");
  return members.count == 0 ? "" : R"(,"extras":{)" + members.items + '}';
}

JsonList GltfScene::lay_out_skin(GltfLayout& layout, std::vector<float>& numbers) const {
  JsonList skins;
  if (joints_.empty()) return skins;
  JsonList nodes;
  for (const ObjectId id : joints_) {
    nodes.add(std::to_string(id.value));
    const Rig& rig = scene_.objects[id].rig;
    const Mat3 into_node = glm::transpose(rotation_xyz(rig.axes));
    for (int column = 0; column < 4; ++column) {
      const Vec3 vector = column < 3 ? into_node[column] : into_node * -rig.pivot.value_or(Vec3(0));
      for (int row = 0; row < 3; ++row) numbers.push_back(static_cast<float>(vector[row]));
      numbers.push_back(column < 3 ? 0 : 1);
    }
  }
  skins.add(fmt::format(R"({{"inverseBindMatrices":{}{}}})",
                        layout.add(gl_float, 16, joints_.size()), nodes.member("joints")));
  return skins;
}

}  // namespace ved::io
