#include "ved/model/posing.hpp"

#include <algorithm>
#include <glm/matrix.hpp>
#include <utility>

#include "model/for_objects.hpp"
#include "ved/base/error.hpp"
#include "ved/base/text.hpp"
#include "ved/model/hierarchy.hpp"
#include "ved/model/staging.hpp"

namespace ved {
namespace {

Pose keyed_pose(const Scene& scene, const Rig& rig, const Moment& moment) {
  const auto motion = rig.motions.find(moment.clip);
  return motion == rig.motions.end()
             ? Pose()
             : pose_at(motion->second, scene.clips[moment.clip], moment.time);
}

/// Aiming is left out of it, so that cameras which aim at each other form no cycle.
Affine keyed_placement(const Scene& scene, ObjectId id, const Moment& moment) {
  Affine placement;
  for (; id.valid(); id = scene.objects[id].rig.parent) {
    const Rig& rig = scene.objects[id].rig;
    placement = own_placement(rig, keyed_pose(scene, rig, moment)) * placement;
  }
  return placement;
}

/// The camera stays level within its parent.
Vec3 aimed_turn(const Scene& scene, const Rig& camera, ObjectId aim, const Pose& pose,
                const Moment& moment) {
  const Affine parent = keyed_placement(scene, camera.parent, moment);
  if (glm::determinant(parent.linear) == 0) return pose.turn;
  const Vec3 eye = parent(camera.pivot.value_or(Vec3(0)) + pose.move);
  const Vec3 target =
      keyed_placement(scene, aim, moment)(scene.objects[aim].rig.pivot.value_or(Vec3(0)));
  const Vec3 backward = unit_or_zero(glm::inverse(parent.linear) * (eye - target));
  return backward == Vec3(0) ? pose.turn : turn_toward(camera, axes_facing(backward), pose.turn);
}

}  // namespace

ClipId find_clip(const Scene& scene, std::string_view name) {
  std::vector<std::string_view> names;
  names.reserve(scene.clips.size());
  for (const Clip& clip : scene.clips) names.emplace_back(clip.name);
  auto found = std::ranges::find(names, name);
  if (found == names.end()) found = std::ranges::find(names, lower_case(name), lower_case);
  if (found != names.end()) return ClipId(found - names.begin());
  fail("there is no clip '{}': the model has {}", name.substr(0, 60),
       names.empty() ? "none" : list_of(names, "and"));
}

Pose pose_of(const Scene& scene, ObjectId object, const Moment& moment) {
  const Rig& rig = scene.objects[object].rig;
  Pose pose = keyed_pose(scene, rig, moment);
  if (rig.lens && rig.lens->aim.valid() && !moment.at_rest())
    pose.turn = aimed_turn(scene, rig, rig.lens->aim, pose, moment);
  return pose;
}

Affine own_placement(const Rig& rig, const Pose& pose) {
  if (pose.turn == Vec3(0) && pose.scale == Vec3(1)) return {.offset = pose.move};
  const Mat3 axes = rotation_xyz(rig.axes);
  Mat3 turned = axes * rotation_xyz(pose.turn);
  for (int i = 0; i < 3; ++i) turned[i] *= pose.scale[i];
  const Mat3 linear = turned * glm::transpose(axes);
  const Vec3 pivot = rig.pivot.value_or(Vec3(0));
  return {linear, pivot - linear * pivot + pose.move};
}

std::vector<Affine> placements_of(const Scene& scene, std::span<const ObjectId> objects,
                                  const Moment& moment) {
  std::map<ObjectId, Affine> known{{ObjectId(), Affine()}};
  std::vector<Affine> placements;
  placements.reserve(objects.size());
  std::vector<ObjectId> waiting;
  for (const ObjectId object : objects) {
    for (ObjectId id = object; !known.contains(id); id = scene.objects[id].rig.parent)
      waiting.push_back(id);
    for (; !waiting.empty(); waiting.pop_back()) {
      const Rig& rig = scene.objects[waiting.back()].rig;
      known[waiting.back()] =
          known[rig.parent] * own_placement(rig, pose_of(scene, waiting.back(), moment));
    }
    placements.push_back(known[object]);
  }
  return placements;
}

std::vector<Affine> placements_at(const Scene& scene, const Moment& moment) {
  std::vector<Affine> placements(scene.objects.size());
  for_objects(scene, [&](ObjectId id) {
    placements[id] = own_placement(scene.objects[id].rig, pose_of(scene, id, moment));
  });
  for (const ObjectId id : parents_first(scene)) {
    const ObjectId parent = scene.objects[id].rig.parent;
    if (parent.valid()) placements[id] = placements[parent] * placements[id];
  }
  return placements;
}

SharedArray<Vec3> shaped_dots(const Mesh& mesh, const Blend& blend) {
  SharedArray<Vec3> dots = mesh.dots;
  for (const auto& [shape, weight] : blend) {
    if (weight == 0) continue;
    std::vector<Vec3>& places = dots.edit();
    const std::span<const Vec3> offsets = mesh.shapes()[shape].span();
    for (std::size_t i = 0; i < places.size(); ++i) places[i] += offsets[i] * weight;
  }
  return dots;
}

}  // namespace ved
