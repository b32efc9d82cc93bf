#include "editor/edits/animation/skins.hpp"

#include <algorithm>

#include "editor/edits/animation/keys.hpp"
#include "editor/edits/objects/objects.hpp"
#include "ved/model/hierarchy.hpp"

namespace ved::edits {
namespace {

/// Marks an object and its ancestors.
void mark_line(const Scene& scene, ObjectId id, ops::Marks& marks) {
  while (id.valid() && !std::exchange(marks[id], 1)) id = scene.objects[id].rig.parent;
}

bool is_bare_joint(const Object& object) { return object.rig.is_joint && object.mesh.dots.empty(); }

}  // namespace

std::vector<ObjectId> skeleton_of(const Scene& scene, std::span<const ObjectId> objects) {
  const auto has_skin = [&](ObjectId id) { return is_skinned(scene.objects[id].mesh); };
  if (std::ranges::none_of(objects, has_skin)) return {};
  ops::Marks needed(scene.objects.size());
  for (const ObjectId id : objects) {
    for (const ObjectId joint : joints_of(scene.objects[id].mesh)) mark_line(scene, joint, needed);
  }
  for (const ObjectId id : parents_first(scene)) {
    const Rig& rig = scene.objects[id].rig;
    if (rig.is_joint && rig.parent.valid() && needed[rig.parent]) needed[id] = 1;
  }
  return ids_where<ObjectId>(needed.size(), [&](ObjectId id) {
    return needed[id] && scene.objects[id].mesh.dots.empty();
  });
}

std::vector<ObjectId> own_skeleton_of(const Scene& scene, std::span<const ObjectId> objects) {
  std::vector<ObjectId> skeleton = skeleton_of(scene, objects);
  if (skeleton.empty()) return skeleton;
  ops::Marks shared(scene.objects.size());
  for (const ObjectId id : scene.object_ids()) {
    const Object& other = scene.objects[id];
    if (other.hidden || std::ranges::binary_search(objects, id)) continue;
    for (const ObjectId joint : joints_of(other.mesh)) mark_line(scene, joint, shared);
  }
  // Half a skeleton is of no use, so what hangs from a shared joint is shared too.
  for (const ObjectId id : parents_first(scene)) {
    const ObjectId parent = scene.objects[id].rig.parent;
    if (parent.valid() && shared[parent] && scene.objects[parent].rig.is_joint) shared[id] = 1;
  }
  std::erase_if(skeleton, [&](ObjectId id) { return shared[id] != 0; });
  return skeleton;
}

bool follow_joints(const Scene& scene, std::span<const ObjectId> objects) {
  return std::ranges::any_of(objects, [&](ObjectId id) {
    if (is_skinned(scene.objects[id].mesh)) return true;
    while (id.valid() && !scene.objects[id].rig.is_joint) id = scene.objects[id].rig.parent;
    return id.valid();
  });
}

void bind_to_carrier(Workspace& work, ObjectId object, Mesh& mesh) {
  const auto follows_object = [](const SkinWeights& dot) { return dot.share_of(ObjectId()) > 0; };
  if (mesh.dots.empty() ||
      (is_skinned(mesh) && std::ranges::none_of(skin_of(mesh), follows_object)))
    return;
  const Scene& scene = work.scene;
  const auto carries = [](const auto& entry) { return entry.second.carries(); };
  ObjectId carrier = object;
  while (carrier.valid() && !scene.objects[carrier].rig.is_joint &&
         std::ranges::none_of(scene.objects[carrier].rig.motions, carries))
    carrier = scene.objects[carrier].rig.parent;
  if (!carrier.valid() || !scene.objects[carrier].rig.is_joint) {
    Object joint{.name = scene.objects[object].name + " joint"};
    if (carrier.valid()) joint.rig = scene.objects[carrier].rig;
    joint.rig.is_joint = true;
    joint.rig.mirror_joints.clear();
    for (auto& [clip, motion] : joint.rig.motions) motion.shape = {};
    drop_unused_animation(joint);
    const ObjectId active = work.active;
    carrier = add_object(work, std::move(joint));
    work.active = active;
  }
  reassign_weights(mesh, [&](ObjectId joint) { return joint.valid() ? joint : carrier; });
}

void hand_up_weights(Edit& edit, std::span<const ObjectId> leaving) {
  const Scene old = edit.work.scene;
  const auto leaves = [&](ObjectId id) { return std::ranges::binary_search(leaving, id); };
  const auto heir_of = [&](ObjectId id) {
    if (!leaves(id)) return id;
    while (id.valid() && (leaves(id) || !old.objects[id].rig.is_joint))
      id = old.objects[id].rig.parent;
    return id;
  };
  for (const ObjectId id : old.object_ids()) {
    const Object& object = old.objects[id];
    if (leaves(id) || std::ranges::none_of(joints_of(object.mesh), leaves)) continue;
    Mesh& mesh = edit.work.scene.objects[id].mesh;
    reassign_weights(mesh, heir_of);
    const bool has_joints = !joints_of(mesh).empty();
    if (!has_joints) set_skin(mesh, {});
    edit.notes.push_back(
        has_joints
            ? fmt::format("the dots of {} that followed an erased joint now follow its parent",
                          object.name)
            : fmt::format("{} has no joints left, so it no longer bends", object.name));
  }
}

std::map<ObjectId, ObjectId> mirror_joints(const Scene& scene, const Mirror& mirror) {
  const std::vector<ObjectId> joints = joints_in(scene);
  const auto place = [&](ObjectId id) { return joint_position(scene.objects[id]); };
  Bounds box;
  for (const ObjectId id : joints) box.add(place(id));
  const double tolerance = 0.02 * glm::length(box.size());
  std::map<ObjectId, ObjectId> twins;
  const auto twin_of = [&](ObjectId id) { return twins.contains(id) ? twins.at(id) : id; };
  for (const ObjectId id : parents_first(scene)) {
    const Rig& rig = scene.objects[id].rig;
    if (!rig.is_joint) continue;
    // Of several joints in one place, the one whose parent is the twin of this one's wins.
    const auto misfit = [&](ObjectId other) {
      const double distance = glm::distance(mirror.reflect(place(id)), place(other));
      return std::tuple(distance > tolerance,
                        scene.objects[other].rig.parent != twin_of(rig.parent), distance,
                        other != id);
    };
    const ObjectId twin = std::ranges::min(joints, {}, misfit);
    if (twin != id && !std::get<0>(misfit(twin))) twins[id] = twin;
  }
  return twins;
}

void mend_skins(const Scene& before, Scene& after) {
  for (const auto [id, source] : changed_objects(before.objects, after.objects)) {
    Object& object = after.objects[id];
    if (object.mesh.dots.empty() && !object.mesh.layers.empty()) set_skin(object.mesh, {});
    if (object.mirror && is_skinned(object.mesh)) {
      // Pairs that are known stay, however the joints have been moved since.
      object.rig.mirror_joints.merge(mirror_joints(after, *object.mirror));
    } else {
      object.rig.mirror_joints.clear();
    }
  }
}

std::vector<ObjectId> without_joints(const Scene& scene, std::vector<ObjectId> ids) {
  std::erase_if(ids, [&](ObjectId id) { return is_bare_joint(scene.objects[id]); });
  return ids;
}

}  // namespace ved::edits
