#include "ved/model/staging.hpp"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include "ved/base/error.hpp"
#include "ved/base/portable_math.hpp"
#include "ved/base/text.hpp"
#include "ved/geometry/turning.hpp"
#include "ved/model/hierarchy.hpp"
#include "ved/model/posing.hpp"

namespace ved {
namespace {

double half_height_at_unit_distance(double fov) { return portable::tan(glm::radians(fov) / 2); }

Staging faded_staging_at(const Scene& scene, const Moment& moment) {
  Staging staging = unfaded_staging_at(scene, moment);
  if (moment.at_rest()) return staging;
  const Clip& clip = scene.clips[moment.clip];
  if (clip.keys.fade.empty()) return staging;
  const Fade fade = value_at(clip.keys.fade, clip, moment.time, Fade());
  staging.background = blended(staging.background.value_or(Rgb()), fade.color, fade.amount);
  if (fade.amount == 0) return staging;
  for (Ramp& ramp : staging.palette.ramps.edit())
    ramp = blended(ramp, {fade.color, fade.color}, fade.amount);
  return staging;
}

/// Degrees from the front toward the right, and above the horizon.
Vec2 bearing_of(const Vec3& direction) {
  return glm::degrees(
      Vec2(portable::atan2(direction.x, direction.z),
           portable::atan2(direction.y, portable::hypot(direction.x, direction.z))));
}

/// The sun moves as far as keys have moved the light, and a keyed background replaces the gradient.
StudioLook studio_look_at(const Scene& scene, const Moment& moment) {
  StudioLook look = scene.look;
  if (moment.at_rest()) return look;
  const Clip& clip = scene.clips[moment.clip];
  const Vec3 direction = value_at(clip.keys.light, clip, moment.time, scene.light).direction;
  if (direction != scene.light.direction) {
    const Vec2 step = bearing_of(direction) - bearing_of(scene.light.direction);
    look.azimuth = std::remainder(look.azimuth + step.x, 360);
    look.elevation = std::clamp(look.elevation + step.y, 0.0, 90.0);
  }
  const Fade fade = value_at(clip.keys.fade, clip, moment.time, Fade());
  for (Rgb* end : {&look.top, &look.bottom}) {
    *end =
        blended(value_at(clip.keys.background, clip, moment.time, *end), fade.color, fade.amount);
  }
  return look;
}

/// Those that their own keys hide, and their descendants. Empty if there are none.
std::vector<char> hidden_by_keys(const Scene& scene, const Moment& moment) {
  std::vector<char> hidden;
  for (const ObjectId id : scene.object_ids()) {
    const Track<bool>& track = scene.objects[id].rig.motion_in(moment.clip).visible;
    if (track.empty() || value_at(track, scene.clips[moment.clip], moment.time, true)) continue;
    hidden.resize(scene.objects.size());
    hidden[id] = 1;
  }
  if (hidden.empty()) return hidden;
  for (const ObjectId id : parents_first(scene)) {
    const ObjectId parent = scene.objects[id].rig.parent;
    if (parent.valid() && hidden[parent]) hidden[id] = 1;
  }
  return hidden;
}

bool has_camera_keys(const Object& object, ClipId clip) {
  if (!object.rig.lens) return false;
  const Motion& motion = object.rig.motion_in(clip);
  // Keying the whole scene gives a camera keys too, which only hold it at rest.
  const auto leaves_rest = [](const Key<Vec3>& key) { return key.value != Vec3(0); };
  return std::ranges::any_of(motion.move, leaves_rest) ||
         std::ranges::any_of(motion.turn, leaves_rest) || !motion.zoom.empty();
}

}  // namespace

double CameraView::focal_length(double rows) const {
  return rows / 2 / half_height_at_unit_distance(fov);
}

Staging unfaded_staging_at(const Scene& scene, const Moment& moment) {
  Staging staging{.palette = scene.palette, .light = scene.light, .background = scene.background};
  if (moment.at_rest()) return staging;
  const Clip& clip = scene.clips[moment.clip];
  for (const auto& [index, track] : clip.keys.colors) {
    if (index < scene.palette.size())
      staging.palette.ramps.edit()[index] = value_at(track, clip, moment.time, Ramp());
  }
  staging.light = value_at(clip.keys.light, clip, moment.time, scene.light);
  if (!clip.keys.background.empty())
    staging.background = value_at(clip.keys.background, clip, moment.time, Rgb());
  return staging;
}

Staging staging_at(const Scene& scene, const Moment& moment, ObjectId through) {
  Staging staging = faded_staging_at(scene, moment);
  const ObjectId camera = through.valid() ? through : live_camera(scene, moment);
  if (camera.valid()) staging.camera = camera_view(scene, camera, moment);
  return staging;
}

void apply_staging(const Scene& stored, const Moment& moment, Scene& evaluated) {
  const std::vector<char> hidden = hidden_by_keys(stored, moment);
  Staging staging = faded_staging_at(stored, moment);
  evaluated.palette = std::move(staging.palette);
  evaluated.light = staging.light;
  evaluated.background = staging.background;
  evaluated.look = studio_look_at(stored, moment);
  for (const ObjectId id : IdRange<ObjectId>(hidden.size())) {
    if (hidden[id]) evaluated.objects[id].hidden = true;
  }
}

std::vector<ObjectId> cameras_in(const Scene& scene) {
  return ids_where<ObjectId>(scene.objects.size(),
                             [&](ObjectId id) { return scene.objects[id].rig.lens.has_value(); });
}

ObjectId find_camera(const Scene& scene, std::string_view name) {
  const std::vector<ObjectId> cameras = cameras_in(scene);
  std::vector<std::string_view> names;
  names.reserve(cameras.size());
  for (const ObjectId id : cameras) names.emplace_back(scene.objects[id].name);
  auto found = std::ranges::find(names, name);
  if (found == names.end()) found = std::ranges::find(names, lower_case(name), lower_case);
  if (found != names.end()) return cameras[found - names.begin()];
  fail("there is no camera '{}': the model has {}", name.substr(0, 60),
       names.empty() ? "none" : list_of(names, "and"));
}

std::vector<Cut> cuts_in(const Scene& scene, ClipId clip) {
  std::vector<Cut> cuts;
  for (const ObjectId id : cameras_in(scene)) {
    for (const Key<bool>& key : scene.objects[id].rig.motion_in(clip).cut) {
      if (key.value) cuts.push_back({key.time, id});
    }
  }
  // A copy of a camera has its cuts too, and must not take them from the original.
  std::ranges::stable_sort(cuts, {}, &Cut::time);
  const auto at_one_time = [](const Cut& one, const Cut& other) { return one.time == other.time; };
  cuts.erase(std::unique(cuts.begin(), cuts.end(), at_one_time), cuts.end());
  return cuts;
}

bool is_filmed(const Scene& scene, ClipId clip) {
  return !cuts_in(scene, clip).empty() ||
         std::ranges::any_of(scene.objects,
                             [&](const Object& object) { return has_camera_keys(object, clip); });
}

ObjectId live_camera(const Scene& scene, const Moment& moment) {
  const std::vector<ObjectId> cameras = cameras_in(scene);
  if (cameras.empty()) return {};
  if (moment.at_rest()) return cameras.front();
  const std::vector<Cut> cuts = cuts_in(scene, moment.clip);
  const double time = wrapped_time(scene.clips[moment.clip], moment.time);
  const auto next = std::ranges::upper_bound(cuts, time, {}, &Cut::time);
  if (next != cuts.begin()) return next[-1].camera;
  const auto moving = std::ranges::find_if(
      cameras, [&](ObjectId id) { return has_camera_keys(scene.objects[id], moment.clip); });
  return moving == cameras.end() ? cameras.front() : *moving;
}

CameraView camera_view(const Scene& scene, ObjectId camera, const Moment& moment) {
  const Rig& rig = scene.objects[camera].rig;
  const Lens lens = rig.lens.value_or(Lens());
  const std::vector<Affine> placed = placements_of(scene, std::array{camera, lens.aim}, moment);
  CameraView view{camera, placed[0](rig.pivot.value_or(Vec3(0))), lens_axes(rig), lens.fov,
                  lens.distance};
  const Mat3 carried = placed[0].linear * view.axes;
  if (const Vec3 right = unit_or_zero(glm::cross(carried[1], carried[2])); right != Vec3(0)) {
    const Vec3 backward = unit_or_zero(carried[2]);
    view.axes = {right, glm::cross(backward, right), backward};
  }
  if (lens.aim.valid()) {
    const Vec3 away = view.eye - placed[1](scene.objects[lens.aim].rig.pivot.value_or(Vec3(0)));
    if (unit_or_zero(away) != Vec3(0)) {
      view.distance = glm::length(away);
      // In a clip, its pose has turned it already.
      if (moment.at_rest()) view.axes = axes_facing(unit_or_zero(away));
    }
  }
  if (const double zoom = pose_of(scene, camera, moment).zoom; zoom != 1) {
    const double half = portable::atan2(half_height_at_unit_distance(lens.fov), zoom);
    view.fov = std::clamp(2 * glm::degrees(half), min_fov, max_fov);
  }
  return view;
}

Mat3 lens_axes(const Rig& rig) {
  return rotation_xyz(rig.axes) * rotation_xyz({rig.lens.value_or(Lens()).tilt, 0, 0});
}

Vec3 turn_toward(const Rig& rig, const Mat3& axes, const Vec3& near) {
  const Mat3 own = rotation_xyz(rig.axes);
  return nearest_angles(glm::transpose(own) * axes * glm::transpose(lens_axes(rig)) * own, near);
}

double zoom_for(const Lens& lens, double fov) {
  return half_height_at_unit_distance(lens.fov) / half_height_at_unit_distance(fov);
}

}  // namespace ved
