#include "io/formats/gltf/glb_instances.hpp"

#include <algorithm>
#include <glm/matrix.hpp>

#include "io/animation/node_animation.hpp"
#include "ved/base/error.hpp"
#include "ved/base/text.hpp"
#include "ved/model/instances.hpp"
#include "ved/model/skin.hpp"

namespace ved::io {
namespace {

/// From a node's coordinates to the scene's, at rest.
Affine node_frame(const Rig& rig) { return {rotation_xyz(rig.axes), rig.pivot.value_or(Vec3(0))}; }

/// Where an instance has its source's node, within its own node.
Affine source_within_instance(const Scene& scene, const Object& instance) {
  return inverse_of(node_frame(instance.rig)).value_or(Affine()) * instance.instance->transform *
         node_frame(scene.objects[instance.instance->source].rig);
}

bool is_sheared(const Mat3& linear) {
  for (int i = 0; i < 3; ++i) {
    if (std::abs(glm::dot(unit_or_zero(linear[i]), unit_or_zero(linear[(i + 1) % 3]))) > 1e-6)
      return true;
  }
  return false;
}

std::string pose_members(const Affine& placement) {
  const NodePose pose = pose_in(Mat4(placement.linear));
  return fmt::format(
      R"(,"translation":[{}],"rotation":[{},{}],"scale":[{}])", to_text(placement.offset),
      to_text(Vec3(pose.turn.x, pose.turn.y, pose.turn.z)), pose.turn.w, to_text(pose.scale));
}

class NodeRepeater {
 public:
  explicit NodeRepeater(Scene& nodes) : nodes_(nodes), sources_(nodes) {}

  /// `holder` is the instance's own node, or one that repeats it.
  void repeat_source(ObjectId instance, ObjectId holder) {
    const Scene& stored = sources_.scene();
    const Object& source = stored.objects[stored.objects[instance].instance->source];
    const std::vector<SourceMember>& members =
        sources_.members_of(stored.objects[instance].instance->source);
    std::string placement = pose_members(source_within_instance(stored, stored.objects[instance]));
    if (!source.rig.motions.empty()) {
      // The keys would overwrite the placement, so it gets a node of its own.
      holder = add({.name = source.name, .rig = {holder, source.rig.pivot, source.rig.axes}},
                   {.placement = std::exchange(placement, {})});
    }
    const std::size_t first = nodes_.objects.size();
    for (const SourceMember& member : members) {
      Object copy = stored.objects[member.object];
      copy.instance.reset();
      copy.rig.is_joint = false;
      copy.rig.lens.reset();
      copy.rig.parent = member.parent.valid() ? ObjectId(first + member.parent) : holder;
      add(std::move(copy), {member.object, std::exchange(placement, {})});
    }
    for (std::size_t i = 0; i < members.size(); ++i) {
      if (stored.objects[members[i].object].instance)
        repeat_source(members[i].object, ObjectId(first + i));
    }
  }

  std::map<ObjectId, RepeatedNode> repeated;

 private:
  ObjectId add(Object object, RepeatedNode node) {
    const ObjectId id(nodes_.objects.size());
    nodes_.objects.push_back(std::move(object));
    repeated[id] = std::move(node);
    return id;
  }

  Scene& nodes_;
  Sources sources_;
};

}  // namespace

Scene with_instances_fit_for_gltf(Scene scene) {
  // An instance that is written out may bring a skin into the source of another.
  while (has_instances(scene)) {
    Sources sources(scene);
    const Scene& stored = sources.scene();
    const auto has_skin = [&](const SourceMember& member) {
      return is_skinned(stored.objects[member.object].mesh);
    };
    std::vector<ObjectId> unfit = instances_in(stored);
    std::erase_if(unfit, [&](ObjectId id) {
      const Object& object = stored.objects[id];
      return !is_sheared(source_within_instance(stored, object).linear) &&
             std::ranges::none_of(sources.members_of(object.instance->source), has_skin);
    });
    if (unfit.empty()) break;
    scene = with_expanded(std::move(scene), unfit);
  }
  return scene;
}

std::map<ObjectId, RepeatedNode> add_repeated_nodes(Scene& nodes) {
  const std::vector<ObjectId> instances = instances_in(nodes);
  if (instances.empty()) return {};
  NodeRepeater repeater(nodes);
  for (const ObjectId id : instances) repeater.repeat_source(id, id);
  return std::move(repeater.repeated);
}

std::string instance_extra(const Instance& instance) {
  const Mat3& linear = instance.transform.linear;
  return fmt::format(R"("instance":{{"of":{},"x":[{}],"y":[{}],"z":[{}],"move":[{}]}})",
                     instance.source.value, to_text(linear[0]), to_text(linear[1]),
                     to_text(linear[2]), to_text(instance.transform.offset));
}

}  // namespace ved::io
