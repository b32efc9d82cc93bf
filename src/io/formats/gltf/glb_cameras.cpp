#include "io/formats/gltf/glb_cameras.hpp"

#include <glm/trigonometric.hpp>

#include "io/formats/gltf/glb_animation.hpp"
#include "ved/base/unicode.hpp"
#include "ved/model/staging.hpp"
#include "ved/model/track_fitting.hpp"

namespace ved::io {
namespace {

/// Of a camera's distance. What is nearer is clipped, as in ved's own pictures.
constexpr double nearest_share = 1.0 / 1024;

/// For a camera that rests at the origin, and looks along -z.
Motion motion_along_cuts(const Scene& scene, ClipId clip) {
  std::vector<double> times;
  double distance = 0;
  for (const ObjectId id : cameras_in(scene)) {
    std::ranges::copy(times_that_move(scene, id, clip), std::back_inserter(times));
    distance = std::max(distance, camera_view(scene, id, {clip}).distance);
  }
  times = with_clip_ends(std::move(times), scene.clips[clip].seconds);
  const auto view_at = [&](double time) {
    return camera_view(scene, live_camera(scene, {clip, time}), {clip, time});
  };
  const TrackFitter<Vec3> moves{[&](double time, const Vec3&) { return view_at(time).eye; },
                                share_tolerance * distance};
  const TrackFitter<Vec3> turns{
      [&](double time, const Vec3& near) { return nearest_angles(view_at(time).axes, near); },
      turn_tolerance, gap_between_turns};
  return {moves.fitted(times), turns.fitted(times)};
}

}  // namespace

Scene with_camera_for_cuts(Scene scene) {
  Object follower{.name = "Cuts", .rig = {.pivot = Vec3(0)}};
  for (const ClipId clip : IdRange<ClipId>(scene.clips.size())) {
    const CameraView first = staging_at(scene, {clip}).camera.value_or(CameraView());
    if (!first.object.valid()) break;
    const auto leads_away = [&](const Cut& cut) { return cut.camera != first.object; };
    if (std::ranges::none_of(cuts_in(scene, clip), leads_away)) continue;
    if (!follower.rig.lens) follower.rig.lens = Lens{.fov = first.fov, .distance = first.distance};
    follower.rig.motions[clip] = motion_along_cuts(scene, clip);
  }
  if (follower.rig.lens) scene.objects.push_back(std::move(follower));
  return scene;
}

std::string node_camera_json(const Object& object, JsonList& cameras) {
  if (!object.rig.lens) return "";
  const Lens& lens = *object.rig.lens;
  return fmt::format(
      R"(,"camera":{})",
      cameras.add(fmt::format(
          R"({{"name":{},"type":"perspective","perspective":{{"yfov":{},"znear":{}}}}})",
          json_string(object.name), glm::radians(lens.fov), lens.distance * nearest_share)));
}

Lens lens_of_gltf_camera(const JsonValue& camera) {
  const JsonValue perspective = camera["perspective"];
  return {.fov = glm::degrees(perspective["yfov"].number(glm::radians(Lens().fov))),
          .distance = perspective["znear"].number(1) / nearest_share};
}

}  // namespace ved::io
