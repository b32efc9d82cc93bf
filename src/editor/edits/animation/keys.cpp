#include "editor/edits/animation/keys.hpp"

#include <glm/matrix.hpp>

#include "editor/edits/objects/objects.hpp"
#include "ved/model/measure.hpp"

namespace ved::edits {

std::optional<double> key_time_near(const Motion& motion, double time, double slack) {
  std::optional<double> nearest;
  for_tracks(motion, [&](const auto& track) {
    const auto next =
        std::ranges::partition_point(track, [&](const auto& key) { return key.time < time; });
    for (auto key = next == track.begin() ? next : next - 1; key <= next && key != track.end();
         ++key) {
      if (std::abs(key->time - time) > slack) continue;
      slack = std::abs(key->time - time);
      nearest = key->time;
    }
  });
  return nearest;
}

double time_within(const Clip& clip, double time) {
  if (time < -key_time_slack || time > clip.seconds + key_time_slack) {
    if (!clip.loops) {
      fail("{} s lies outside {}, which lasts {} s and does not loop", brief_text(time), clip.name,
           brief_text(clip.seconds));
    }
    time = glm::mod(time, clip.seconds);
  }
  if (time < key_time_slack) return 0;
  return time > clip.seconds - key_time_slack ? clip.seconds : time;
}

bool uses_pivot(const Rig& rig) {
  return std::ranges::any_of(rig.motions, [](const auto& entry) {
    return !entry.second.turn.empty() || !entry.second.scale.empty();
  });
}

void give_pivot(Object& object) {
  Rig& rig = object.rig;
  if (!rig.pivot && !uses_pivot(rig)) {
    const Bounds box = bounds(object.mesh);
    rig.pivot = (object.mirror ? object.mirror->with_image(box) : box).center();
  }
}

Motion& motion_to_key(Object& object, ClipId clip) {
  give_pivot(object);
  return object.rig.motions[clip];
}

void key_blend(Workspace& work, ObjectId id, Blend blend) {
  const Motion keys{
      .shape = std::as_const(work).scene.objects[id].rig.motion_in(work.moment.clip).shape};
  const bool frees_shapes =
      key_time_near(keys, work.moment.time) && pose_of(work.scene, id, work.moment).shape != blend;
  key_now(work, id, &Motion::shape, &Pose::shape, std::move(blend));
  if (frees_shapes) drop_unused_animation(work.scene.objects[id]);
}

Blend add_shape(Mesh& mesh, SharedArray<Vec3> offsets) {
  mesh.edit_shapes().push_back(std::move(offsets));
  return {{static_cast<std::uint32_t>(mesh.shapes().size() - 1), 1.0}};
}

SharedArray<Vec3> blended_offsets(const Mesh& mesh, const Blend& blend) {
  if (blend.size() == 1 && blend.begin()->second == 1) return mesh.shapes()[blend.begin()->first];
  return shaped_dots({.dots = std::vector(mesh.dot_count(), Vec3(0)), .layers = mesh.layers},
                     blend);
}

void drop_unused_animation(Object& object) {
  std::erase_if(object.rig.motions, [](const auto& entry) { return entry.second.empty(); });
  std::map<std::uint32_t, std::uint32_t> numbers;
  for (const auto& [clip, motion] : object.rig.motions) {
    for (const Key<Blend>& key : motion.shape) {
      for (const auto& [shape, weight] : key.value) numbers[shape] = 0;
    }
  }
  if (numbers.size() == object.mesh.shapes().size()) return;
  const ShapeKeys old = std::exchange(object.mesh.edit_shapes(), {});
  for (auto& [shape, number] : numbers) number = add_shape(object.mesh, old[shape]).begin()->first;
  for (auto& [clip, motion] : object.rig.motions) {
    for (Key<Blend>& key : motion.shape.edit()) {
      for (const auto& [shape, weight] : std::exchange(key.value, {}))
        key.value[numbers[shape]] = weight;
    }
  }
}

Mat3 undoing(const Affine& placement, const Object& object) {
  const Mat3& linear = placement.linear;
  const double size = glm::length(linear[0]) + glm::length(linear[1]) + glm::length(linear[2]);
  const bool has_volume = std::abs(glm::determinant(linear)) > 1e-12 * size * size * size;
  if (!has_volume)
    fail("{} has a scale of 0 at this time in the clip; change that with key.set first",
         object.name);
  return glm::inverse(linear);
}

std::vector<ObjectId> objects_to_key(Edit& edit) {
  if (edit.args.has("object")) return {named_object(edit)};
  return objects_in_scope(edit.work);
}

std::string needs_clip(const Workspace& work) {
  return work.moment.at_rest() ? "no clip is in use" : "";
}

}  // namespace ved::edits
