#include "editor/edits/rigging/skeletons.hpp"

#include <algorithm>
#include <utility>

#include "editor/edits/animation/skins.hpp"
#include "ved/base/text.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/hierarchy.hpp"
#include "ved/ops/elements.hpp"

namespace ved::edits {
namespace {

/// The nearest ancestor that is a joint, if any.
ObjectId joint_above(const Scene& scene, ObjectId id) {
  do {
    id = scene.objects[id].rig.parent;
  } while (id.valid() && !scene.objects[id].rig.is_joint);
  return id;
}

/// The stored dots come first in a baked mesh, so a live mirror's weights are only cut short.
void store_weights(Scene& scene, ObjectId id, std::vector<SkinWeights> weights) {
  const Mesh& mesh = std::as_const(scene).objects[id].mesh;
  if (weights.empty()) return;
  weights.resize(mesh.dot_count());
  if (!std::ranges::equal(weights, skin_of(mesh)))
    set_skin(scene.objects[id].mesh, std::move(weights));
}

bool is_carried_by_own_keys(const Scene& scene, ObjectId id) {
  const auto carries = [](const auto& entry) { return entry.second.carries(); };
  if (is_skinned(scene.objects[id].mesh)) return false;
  for (; id.valid() && !scene.objects[id].rig.is_joint; id = scene.objects[id].rig.parent) {
    if (std::ranges::any_of(scene.objects[id].rig.motions, carries)) return true;
  }
  return false;
}

}  // namespace

std::vector<ObjectId> shown_parts(const Scene& scene) {
  return ids_where<ObjectId>(scene.objects.size(), [&](ObjectId id) {
    return !scene.objects[id].hidden && !scene.objects[id].mesh.dots.empty();
  });
}

std::vector<Mesh> baked_parts(const Scene& scene, std::span<const ObjectId> objects) {
  std::vector<Mesh> parts;
  for (const ObjectId id : objects) {
    Object object = scene.objects[id];
    object.mesh.edit_shapes().clear();
    parts.push_back(baked_mesh(object));
  }
  return parts;
}

ops::Skeleton deforming_joints(const Scene& scene, std::span<const ObjectId> wanted) {
  const std::vector<ObjectId> order = parents_first(scene);
  ops::Marks carries(order.size());
  for (const ObjectId id : order) {
    const Object& object = scene.objects[id];
    if (!object.mesh.dots.empty() && !is_skinned(object.mesh)) {
      if (const ObjectId joint = joint_above(scene, id); joint.valid()) carries[joint] = 1;
    }
    for (const ObjectId joint : joints_of(object.mesh)) carries[joint] = 1;
    for (const auto& [joint, image] : object.rig.mirror_joints) {
      if (carries[joint]) carries[image] = 1;
    }
  }
  ops::Marks has_weights_below = carries;
  ops::Marks deforms = ops::marks_of(order.size(), wanted);
  for (const ObjectId id : order) {
    const ObjectId parent = scene.objects[id].rig.parent;
    if (carries[id] || (parent.valid() && deforms[parent])) deforms[id] = 1;
  }
  for (std::size_t i = order.size(); i-- > 0;) {
    const ObjectId parent = scene.objects[order[i]].rig.parent;
    if (!parent.valid()) continue;
    if (deforms[order[i]]) deforms[parent] = 1;
    if (has_weights_below[order[i]]) has_weights_below[parent] = 1;
  }
  ops::Skeleton skeleton;
  std::vector<ops::JointId> numbers(order.size());
  ops::Marks is_in_use(order.size());  // Whether its skeleton has any weights at all.
  for (const ObjectId id : order) {
    const Object& object = scene.objects[id];
    if (!object.rig.is_joint) continue;
    const ObjectId parent = joint_above(scene, id);
    is_in_use[id] = parent.valid() ? is_in_use[parent] : has_weights_below[id];
    if (is_in_use[id] && !deforms[id]) continue;
    numbers[id] = ops::JointId(skeleton.size());
    skeleton.push_back({object.name, parent.valid() ? numbers[parent] : ops::JointId(),
                        joint_position(object), id});
  }
  return skeleton;
}

void bind_objects(Edit& edit, std::span<const ObjectId> objects,
                  std::span<const ObjectId> surroundings, const ops::Skeleton& skeleton,
                  Progress* progress) {
  Scene& scene = edit.work.scene;
  const auto is_keyed = [&](ObjectId id) { return is_carried_by_own_keys(scene, id); };
  if (const std::size_t keyed = std::ranges::count_if(objects, is_keyed); keyed > 0) {
    edit.notes.push_back(
        fmt::format("the keys that moved {} no longer do, because the joints "
                    "have taken over",
                    counted(keyed, "object")));
  }
  std::vector<ObjectId> all(objects.begin(), objects.end());
  all.insert(all.end(), surroundings.begin(), surroundings.end());
  ops::PartWeights weights = ops::bind_skin(baked_parts(scene, all), skeleton, progress);
  for (std::size_t i = 0; i < objects.size(); ++i)
    store_weights(scene, objects[i], std::move(weights[i]));
}

void follow_changed_joints(Edit& edit, const Scene& before, std::span<const ObjectId> changed) {
  Scene& scene = edit.work.scene;
  std::vector<ObjectId> parts = shown_parts(before);
  const ops::Skeleton skeleton = deforming_joints(scene, changed);
  if (joints_in(before).empty() || !follow_joints(before, parts))
    return bind_objects(edit, parts, {}, skeleton, edit.progress);

  // What hangs from a joint without weights is rigid on purpose.
  std::erase_if(parts, [&](ObjectId id) {
    return !is_skinned(before.objects[id].mesh) && follow_joints(before, std::array{id});
  });
  // The same joints, as they were. New ones have no children but each other.
  ops::Skeleton old_skeleton;
  std::vector<ops::JointId> numbers;
  for (ops::SkeletonJoint joint : skeleton) {
    numbers.emplace_back(old_skeleton.size());
    if (joint.object >= before.objects.size()) continue;
    joint.at = joint_position(before.objects[joint.object]);
    if (joint.parent.valid()) joint.parent = numbers[joint.parent];
    old_skeleton.push_back(std::move(joint));
  }
  if (old_skeleton.empty()) old_skeleton = skeleton;
  ops::PartWeights weights =
      ops::rebind_skin(baked_parts(before, parts), old_skeleton, skeleton, edit.progress);
  for (std::size_t i = 0; i < parts.size(); ++i)
    store_weights(scene, parts[i], std::move(weights[i]));
}

}  // namespace ved::edits
