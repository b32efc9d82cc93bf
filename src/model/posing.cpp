#include "ved/model/posing.hpp"

#include <algorithm>
#include <glm/matrix.hpp>
#include <utility>

#include "ved/model/error.hpp"
#include "ved/model/hierarchy.hpp"
#include "ved/model/placed.hpp"
#include "ved/model/plain.hpp"
#include "ved/model/text.hpp"

namespace ved {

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
  const std::map<ClipId, Motion>& motions = scene.objects[object].rig.motions;
  const auto motion = motions.find(moment.clip);
  return motion == motions.end() ? Pose()
                                 : pose_at(motion->second, scene.clips[moment.clip], moment.time);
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

std::vector<Affine> placements_at(const Scene& scene, const Moment& moment) {
  std::vector<Affine> placements(scene.objects.size());
  for (const ObjectId id : parents_first(scene)) {
    const Rig& rig = scene.objects[id].rig;
    const Affine own = own_placement(rig, pose_of(scene, id, moment));
    placements[id] = rig.parent.valid() ? placements[rig.parent] * own : own;
  }
  return placements;
}

SharedArray<Vec3> shaped_dots(const Mesh& mesh, const Blend& blend) {
  SharedArray<Vec3> dots = mesh.dots;
  for (const auto& [shape, weight] : blend) {
    if (weight == 0) continue;
    std::vector<Vec3>& places = dots.edit();
    const std::span<const Vec3> offsets = mesh.shapes[shape].span();
    for (std::size_t i = 0; i < places.size(); ++i) places[i] += offsets[i] * weight;
  }
  return dots;
}

Scene staged_scene(Scene scene, const Moment& moment) {
  if (moment.at_rest()) return scene;
  const std::vector<Affine> placements = placements_at(scene, moment);
  for (const ObjectId id : scene.object_ids()) {
    const Object& still = std::as_const(scene).objects[id];
    if (placements[id] == Affine() && still.mesh.shapes.empty()) continue;
    Object object{still.name,   still.mesh, still.hidden,
                  still.mirror, still.key,  {still.rig.parent, still.rig.pivot, still.rig.axes}};
    if (!still.mesh.shapes.empty())
      object.mesh.dots = shaped_dots(still.mesh, pose_of(scene, id, moment).shape);
    if (placements[id] != Affine()) object.placement = placements[id];
    scene.objects.replace(id, std::move(object));
  }
  return scene;
}

Scene posed_scene(Scene scene, const Moment& moment) {
  const std::vector<Affine> placements = placements_at(scene, moment);
  // The halves of a mirror are joined at rest, so that every pose has the same dots.
  scene = plain_scene(std::move(scene));
  for (const ObjectId id : scene.object_ids()) {
    Mesh& mesh = scene.objects[id].mesh;
    mesh.dots = shaped_dots(mesh, pose_of(scene, id, moment).shape);
    mesh.shapes.clear();
    scene.objects[id].rig = {};
    if (placements[id] != Affine()) mesh = placed(std::move(mesh), placements[id]);
  }
  scene.clips.clear();
  return scene;
}

}  // namespace ved
