#include "editor/edits/animation/keys.hpp"
#include "editor/edits/cameras/cameras.hpp"
#include "editor/edits/groups.hpp"
#include "editor/edits/objects/objects.hpp"
#include "editor/edits/parameters.hpp"
#include "ved/geometry/turning.hpp"
#include "ved/model/measure.hpp"
#include "ved/model/staging.hpp"

namespace ved::edits {
namespace {

/// `view`, with what `at=`, `look-at=` and `up=` change of it.
CameraView changed_view(CameraView view, const Arguments& args) {
  if (args.has("at")) view.eye = args.vector("at");
  if (args.has("look-at")) {
    const Vec3 away = view.eye - args.vector("look-at");
    view.distance = std::min(glm::length(away), max_coordinate);
    if (view.distance < 1e-9) fail("a camera cannot look at the point where it stands");
    view.axes = axes_facing(unit_or_zero(away));
  }
  if (args.has("up")) {
    const Vec3 right = unit_or_zero(glm::cross(direction_of(args, "up"), view.axes[2]));
    if (right == Vec3(0)) fail("up must not lie along the camera's line of sight");
    view.axes = {right, glm::cross(view.axes[2], right), view.axes[2]};
  }
  return view;
}

void stand_camera(Rig& rig, const CameraView& view) {
  rig.pivot = view.eye;
  set_lens_axes(rig, view.axes);
}

void add_camera(Edit& edit) {
  Workspace& work = edit.work;
  const Bounds box = bounds(work.scene);
  const double radius = glm::length(box.size()) / 2;
  const double distance = radius > 0 ? 2.5 * radius : Lens().distance;
  Arguments args = edit.args;
  args.values.try_emplace("look-at", box.center());
  const Vec3 eye = args.vector("look-at") + unit_or_zero({0.5, 0.4, 0.8}) * distance;
  const CameraView view = changed_view({.eye = eye}, args);
  Object camera{.name = args.has("name") ? checked_name(args.text("name")) : "Camera",
                .rig = {.lens = Lens{.fov = args.number("fov"), .distance = view.distance}}};
  stand_camera(camera.rig, view);
  work.selection = {};
  work.selection.add_object(add_object(work, std::move(camera)));
}

void set_camera(Edit& edit) {
  Workspace& work = edit.work;
  const Arguments& args = edit.args;
  const bool moves = args.has("at") || args.has("look-at") || args.has("up");
  if (!moves && !args.has("fov")) fail("give at=, look-at=, up= or fov=");
  const ObjectId id = chosen_camera(edit);
  const CameraView view = changed_view(camera_view(work.scene, id, work.moment), args);
  Rig& rig = work.scene.objects[id].rig;
  Lens lens = rig.lens.value_or(Lens());
  if (args.has("look-at")) lens.distance = view.distance;
  if (args.has("fov") && work.moment.at_rest()) lens.fov = args.number("fov");
  rig.lens = lens;
  if (work.moment.at_rest()) {
    if (moves) stand_camera(rig, view);
    return;
  }
  if (args.has("fov"))
    key_now(work, id, &Motion::zoom, &Pose::zoom, zoom_for(lens, args.number("fov")));
  if (moves) key_camera(work.scene, id, work.moment, view.eye, view.axes);
}

void aim_camera(Edit& edit) {
  Scene& scene = edit.work.scene;
  const ObjectId id = chosen_camera(edit);
  const ObjectId target = other_object(edit, "to", id);
  Lens lens = scene.objects[id].rig.lens.value_or(Lens());
  if (!target.valid() && !lens.aim.valid()) fail("select the object that the camera is to look at");
  for (ObjectId above = target; above.valid(); above = scene.objects[above].rig.parent) {
    if (above == id) fail("a camera cannot aim at itself, or at something that it carries");
  }
  if (target.valid()) give_pivot(scene.objects[target]);
  const CameraView before = camera_view(scene, id, {});
  lens.aim = target;
  Rig& rig = scene.objects[id].rig;
  rig.lens = lens;
  // What has turned only by aiming stays as it looked.
  if (!uses_pivot(rig)) stand_camera(rig, target.valid() ? camera_view(scene, id, {}) : before);
}

void cut_to_camera(Edit& edit) {
  Scene& scene = edit.work.scene;
  const Moment now = edit.work.moment;
  const auto cut = [&](ObjectId camera, double time) {
    Motion& motion = scene.objects[camera].rig.motions[now.clip];
    put_key(motion.cut, {key_time_near(motion, time).value_or(time), true, Easing::step});
  };
  const ObjectId id = chosen_camera(edit);
  if (cuts_in(scene, now.clip).empty()) {
    // Until now the clip has shown another camera, or there would be nothing to cut from.
    std::vector<ObjectId> others = cameras_in(scene);
    std::erase(others, id);
    const ObjectId live = live_camera(scene, now);
    cut(live != id || others.empty() ? live : others.front(), 0);
  }
  const auto is_now = [&](const Key<bool>& key) {
    return std::abs(key.time - now.time) <= key_time_slack;
  };
  for (const ObjectId other : cameras_in(scene)) {
    const Rig& rig = std::as_const(scene).objects[other].rig;
    if (std::ranges::none_of(rig.motion_in(now.clip).cut, is_now)) continue;
    std::erase_if(scene.objects[other].rig.motions[now.clip].cut.edit(), is_now);
    drop_unused_animation(scene.objects[other]);
  }
  cut(id, now.time);
}

}  // namespace

void add_camera_commands(CommandTable& table) {
  constexpr Range angles{min_fov, max_fov};
  constexpr const char* fov_help = "The degrees that it sees, from bottom to top.";
  const Parameter up =
      optional(ParameterType::vector, "up", "Which way is up in its picture, if not y.");
  table.push_back(
      {.id = "camera.add",
       .label = "Add camera",
       .help = "Adds a camera, and selects it. Without a place, it sees the whole model.",
       .parameters = {optional(ParameterType::text, "name", "Its name."),
                      optional(ParameterType::vector, "at", "Where it stands."),
                      optional(
                          ParameterType::vector, "look-at",
                          "The point in the middle of its picture, if not the model's center."),
                      defaulted(ParameterType::number, "fov", "50", fov_help, angles), up},
       .edit = add_camera});
  table.push_back(
      {.id = "camera.set",
       .label = "Move camera",
       .help =
           "Moves, turns or zooms a camera. In a clip it sets keys, which a smooth curve joins.",
       .parameters = {optional(ParameterType::vector, "at", "Where it stands."),
                      optional(ParameterType::vector, "look-at",
                               "The point in the middle of its picture."),
                      optional(ParameterType::number, "fov", fov_help, angles), up,
                      camera_parameter()},
       .traits = {.has_own_control = true},
       .obstacle = needs_camera,
       .edit = set_camera});
  table.push_back(
      {.id = "camera.aim",
       .label = "Aim at the selection",
       .help = "Keeps a camera looking at an object's pivot, wherever either goes. With no other "
               "object selected, the camera stops aiming.",
       .menu = "Animate/Camera",
       .starts_group = true,
       .parameters = {optional(ParameterType::integer, "to",
                               "The number of the object to look at, if not the selected one.",
                               {0, max_objects - 1}),
                      camera_parameter()},
       .obstacle = needs_camera,
       .edit = aim_camera});
  add_follow_command(table);
  table.push_back({.id = "camera.cut",
                   .label = "Cut to this camera",
                   .help = "Makes the clip show the selected camera, from the present time on.",
                   .menu = "Animate/Camera",
                   .parameters = {camera_parameter()},
                   .obstacle = needs_camera_and_clip,
                   .edit = cut_to_camera});
}

}  // namespace ved::edits
