#include "ved/workbench/viewfinder.hpp"

#include "ved/geometry/turning.hpp"
#include "ved/workbench/workbench.hpp"

namespace ved {

ObjectId Viewfinder::wanted_camera() const {
  const Workspace& work = bench_.shown();
  const Moment moment = bench_.playback.moment();
  const bool plays_cuts = bench_.playback.playing() && !cuts_in(work.scene, moment.clip).empty();
  for (const auto& [id, picked] : work.selection.parts) {
    if (!plays_cuts && work.scene.objects[id].rig.lens) return id;
  }
  return live_camera(work.scene, moment);
}

void Viewfinder::enter() {
  if (!wanted_camera().valid()) fail("there is no camera");
  if (!camera_) outside_ = bench_.views.viewpoint(ViewId::main);
  camera_.emplace();
  follow();
}

void Viewfinder::leave() {
  if (std::exchange(camera_, std::nullopt)) bench_.views.viewpoint(ViewId::main) = outside_;
}

void Viewfinder::follow() {
  if (!camera_) return;
  const ObjectId id = wanted_camera();
  if (!id.valid()) return leave();
  const CameraView view = camera_view(bench_.shown().scene, id, bench_.playback.moment());
  camera_ = view;
  known_ = {.angles = orbit_angles(glm::transpose(view.axes)),
            .target = view.target(),
            .distance = view.distance,
            .fov = view.fov};
  bench_.views.viewpoint(ViewId::main) = known_;
  bench_.views.spin = {.speed = bench_.views.spin.speed};
}

void Viewfinder::update(bool is_dragged) {
  // A gesture is measured against the view that it began in.
  if (!camera_ || bench_.job.busy() || bench_.tools.in_gesture()) return;
  const Viewpoint& now = bench_.views.viewpoint(ViewId::main);
  const bool has_moved =
      now.angles != known_.angles || now.target != known_.target || now.distance != known_.distance;
  if (!has_moved || bench_.playback.playing()) return follow();
  if (!is_dragged) move_camera();
}

void Viewfinder::move_camera() {
  known_ = bench_.views.viewpoint(ViewId::main);
  const Camera view = known_.camera({1, 1});
  Invocation move = Invocation("camera.set")
                        .with("at", without_noise(view.target + view.backward() * view.distance))
                        .with("look-at", without_noise(view.target))
                        .with("object", static_cast<int>(camera_.value_or(CameraView()).object));
  if (glm::distance(view.up(), axes_facing(view.backward())[1]) > 1e-6)
    move = std::move(move).with("up", without_noise(view.up()));
  // All the drags and turns of the wheel that find one picture are one step to undo.
  const Invocation* last = bench_.editor().adjustable();
  const bool goes_on = last != nullptr && last->command == move.command && !last->args.has("fov") &&
                       last->args.has("object") &&
                       last->args.at("object") == move.args.at("object");
  goes_on ? bench_.adjust(std::move(move)) : bench_.run(std::move(move));
}

}  // namespace ved
