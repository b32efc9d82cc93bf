#include "ops/retarget/recorder.hpp"

#include <cmath>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include "ved/model/track_fitting.hpp"

namespace ved::ops::retarget {
namespace {

/// What undoes a placement that only turns and moves.
Affine undone(const Affine& placement) {
  const Mat3 back = glm::transpose(placement.linear);
  return {back, -(back * placement.offset)};
}

/// A file's rest pose may be sunk to its hips, while its clips stand on y = 0. So must new ones.
double rise_in_clips(const Scene& scene, const Figure& figure) {
  if (scene.clips.empty()) return 0;
  const Placements pose = placements_in(scene, figure, {ClipId(0), 0});
  const double slack = 0.25 * figure.leg_length();
  const bool is_on_zero = std::abs(lowest_height(figure.limbs[0].sole, pose)) < slack;
  return is_on_zero && std::abs(figure.ground()) > 2 * slack ? -figure.ground() : 0;
}

Track<Vec3> thinned(const Track<Vec3>& dense, std::span<const double> times, const Clip& clip,
                    double allowed_miss) {
  const Motion motion{.move = dense};
  const TrackFitter<Vec3> fitter{
      .value_at = [&](double time, const Vec3&) { return pose_at(motion, clip, time).move; },
      .tolerance = 2 * allowed_miss,
      .halvings = 0};
  std::vector<Key<Vec3>> keys = fitter.fitted(times);
  const double noise = allowed_miss / 100;
  if (keys.size() == 1 && glm::length(keys[0].value) < noise) return {};
  if (clip.loops && keys.size() > 1 && glm::distance(keys[0].value, keys.back().value) < noise)
    keys.pop_back();
  for (Key<Vec3>& key : keys) key.value = without_noise(key.value);
  return keys;
}

}  // namespace

Recorder::Recorder(const Scene& scene, const Figure& figure)
    : scene_(scene),
      figure_(figure),
      rise_(rise_in_clips(scene, figure)),
      motions_(figure.skeleton.bones.size()) {}

void Recorder::record(double time, const Puppet& puppet) {
  const Skeleton& skeleton = figure_.skeleton;
  const Affine facing{.linear = skeleton.facing};
  times_.push_back(time);
  for (const BoneId id : skeleton.ids()) {
    const Bone& bone = skeleton[id];
    const Affine holder = bone.holder.valid() ? puppet.placements()[bone.holder] : Affine();
    const Affine own = facing * undone(holder) * puppet.placements()[id] * undone(facing);
    const Rig& rig = scene_.objects[bone.object].rig;
    const Mat3 axes = rotation_xyz(rig.axes);
    const Vec3 pivot = rig.pivot.value_or(Vec3(0));
    Motion& motion = motions_[id];
    const Vec3 before = motion.turn.empty() ? Vec3(0) : motion.turn.back().value;
    motion.turn.push_back({time, nearest_angles(glm::transpose(axes) * own.linear * axes, before)});
    motion.move.push_back({time, own(pivot) - pivot + Vec3(0, bone.holder.valid() ? 0 : rise_, 0)});
  }
}

FigureClip Recorder::finished(const Clip& clip, double degrees, const Progress* progress) const {
  const double distance = glm::radians(degrees) * figure_.leg_length() / 4;
  FigureClip made{.clip = clip};
  for (const BoneId id : figure_.skeleton.ids()) {
    stop_if_canceled(progress);
    Motion motion{.move = thinned(motions_[id].move, times_, clip, distance),
                  .turn = thinned(motions_[id].turn, times_, clip, degrees)};
    if (!motion.empty()) made.motions[figure_.skeleton[id].object] = std::move(motion);
  }
  return made;
}

}  // namespace ved::ops::retarget
