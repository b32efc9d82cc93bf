#include "editor/edits/cameras/cameras.hpp"

#include <glm/trigonometric.hpp>

#include "editor/edits/animation/keys.hpp"
#include "editor/edits/objects/objects.hpp"
#include "editor/edits/parameters.hpp"
#include "ved/base/portable_math.hpp"
#include "ved/geometry/turning.hpp"
#include "ved/model/staging.hpp"

namespace ved::edits {
namespace {

void key_smoothly(Track<Vec3>& track, double time, const Vec3& value) {
  if (track.empty()) track.push_back({0, Vec3(0), Easing::smooth});
  key_value(track, time, Vec3(0), value);
}

/// Each turn goes the short way from the key before it. A flight that has gone around must not
/// unwind on its way back to the start of a loop, so it ends on a key that is whole turns further.
void key_turn_the_short_way(Rig& rig, const Clip& clip, const Moment& moment, const Mat3& axes) {
  Track<Vec3>& track = rig.motions[moment.clip].turn;
  const auto closing_value = [&](const Vec3& last) {
    return nearest_angles(rotation_xyz(track.front().value), last);
  };
  const bool closes = clip.loops && moment.time < clip.seconds;
  if (closes && track.size() > 1 && track.back().time == clip.seconds &&
      glm::distance(track.back().value, closing_value(track.back().value)) < 1e-6)
    track.edit().pop_back();
  const auto next = std::ranges::upper_bound(track, moment.time, {}, &Key<Vec3>::time);
  const Vec3 near = next == track.begin() ? Vec3(0) : next[-1].value;
  key_smoothly(track, moment.time, turn_toward(rig, axes, near));
  if (!closes || track.back().time == clip.seconds) return;
  const Vec3 end = closing_value(track.back().value);
  if (glm::distance(end, track.front().value) > 1) key_smoothly(track, clip.seconds, end);
}

}  // namespace

ObjectId chosen_camera(const Edit& edit) {
  const Workspace& work = edit.work;
  if (edit.args.has("object")) {
    const ObjectId id = object_numbered(work.scene, edit.args.integer("object"));
    if (!work.scene.objects[id].rig.lens) fail("{} is not a camera", work.scene.objects[id].name);
    return id;
  }
  for (const auto& [id, picked] : work.selection.parts) {
    if (work.scene.objects[id].rig.lens) return id;
  }
  return live_camera(work.scene, work.moment);
}

ObjectId other_object(const Edit& edit, std::string_view parameter, ObjectId camera) {
  if (edit.args.has(parameter))
    return object_numbered(edit.work.scene, edit.args.integer(parameter));
  for (const auto& [id, picked] : edit.work.selection.parts) {
    if (id != camera) return id;
  }
  return {};
}

void set_lens_axes(Rig& rig, const Mat3& axes) {
  const Vec3 backward = axes[2];
  const double tilt =
      glm::degrees(portable::atan2(-backward.y, portable::hypot(backward.x, backward.z)));
  Lens lens = rig.lens.value_or(Lens());
  lens.tilt = without_noise(Vec3(tilt)).x;
  rig.lens = lens;
  rig.axes = nearest_angles(axes * rotation_xyz({-tilt, 0, 0}));
}

void key_camera(Scene& scene, ObjectId camera, const Moment& moment, const Vec3& eye,
                const Mat3& axes) {
  Object& object = scene.objects[camera];
  Rig& rig = object.rig;
  const Affine parent = placements_of(scene, std::array{rig.parent}, moment)[0];
  const Mat3 uncarried = undoing(parent, object);
  Motion& motion = motion_to_key(object, moment.clip);
  const Moment now{moment.clip, key_time_near(motion, moment.time).value_or(moment.time)};
  key_smoothly(motion.move, now.time,
               without_noise(uncarried * (eye - parent.offset) - rig.pivot.value_or(Vec3(0))));
  if (rig.lens.value_or(Lens()).aim.valid()) return;
  // It may have been rotated like any object, which tilts its axes.
  if (!uses_pivot(rig)) set_lens_axes(rig, lens_axes(rig));
  const Vec3 backward = unit_or_zero(uncarried * axes[2]);
  const Vec3 right = unit_or_zero(glm::cross(uncarried * axes[1], backward));
  key_turn_the_short_way(rig, scene.clips[now.clip], now,
                         {right, glm::cross(backward, right), backward});
}

Parameter camera_parameter() {
  return optional(ParameterType::integer, "object",
                  "The camera's number. Without it, the selected camera, or else the one that the "
                  "clip shows.",
                  {0, max_objects - 1});
}

std::string needs_camera(const Workspace& work) {
  const auto is_camera = [](const Object& object) { return object.rig.lens.has_value(); };
  return std::ranges::any_of(work.scene.objects, is_camera) ? "" : "there is no camera";
}

std::string needs_camera_and_clip(const Workspace& work) {
  return work.moment.at_rest() ? needs_clip(work) : needs_camera(work);
}

}  // namespace ved::edits
