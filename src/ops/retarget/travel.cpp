#include "ved/ops/travel.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "ved/model/evaluation.hpp"
#include "ved/model/posing.hpp"
#include "ved/model/track_fitting.hpp"

// Travel is taken out at an even pace, which leaves the surge of each step. If the model would then
// still drift far, as in a dash that starts slowly, the pace is that of the object that carries it.

namespace ved::ops {
namespace {

constexpr Vec3 over_ground(1, 0, 1);

std::vector<Vec3> shown_places(const Scene& scene, const Moment& moment) {
  std::vector<Vec3> places;
  const Scene pose = posed_scene(scene, moment);
  for (const Object& object : pose.objects) {
    if (!object.hidden)
      places.insert(places.end(), object.mesh.dots.begin(), object.mesh.dots.end());
  }
  return places;
}

/// The mean level shift, if every dot takes part in it. One that falls over does not travel.
std::optional<Vec3> common_shift(std::span<const Vec3> from, std::span<const Vec3> to) {
  if (from.empty() || from.size() != to.size()) return std::nullopt;
  Vec3 mean(0);
  for (std::size_t i = 0; i < from.size(); ++i) mean += (to[i] - from[i]) * over_ground;
  mean /= static_cast<double>(from.size());
  for (std::size_t i = 0; i < from.size(); ++i) {
    if (glm::dot(to[i] - from[i], mean) <= 0.4 * glm::dot(mean, mean)) return std::nullopt;
  }
  return mean;
}

/// The way of one object's pivot.
struct PivotPath {
  const Scene* scene;
  ClipId clip;
  ObjectId object;

  Vec3 at(double time) const {
    const Vec3 pivot = scene->objects[object].rig.pivot.value_or(Vec3(0));
    return placements_of(*scene, std::array{object}, {clip, time})[0](pivot) * over_ground;
  }
  double seconds() const { return scene->clips[clip].seconds; }
  Vec3 shift() const { return at(seconds()) - at(0); }

  /// How far it gets ahead of an even pace, or behind it.
  double surge() const {
    constexpr int steps = 32;
    const Vec3 whole = shift();
    double most = 0;
    for (int step = 1; step < steps; ++step) {
      const double share = 1.0 * step / steps;
      const Vec3 lead = at(seconds() * share) - at(0) - whole * share;
      most = std::max(most, std::abs(glm::dot(lead, unit_or_zero(whole))));
    }
    return most;
  }
};

/// Of the objects whose keys take them along with the model, the steadiest: the hips, not a foot.
std::optional<PivotPath> carrier_path(const Scene& scene, ClipId clip, const Vec3& shift,
                                      const Progress* progress) {
  std::optional<PivotPath> best;
  double least = std::numeric_limits<double>::infinity();
  for (const ObjectId id : scene.object_ids()) {
    const Motion& motion = scene.objects[id].rig.motion_in(clip);
    if (motion.move.size() < 2) continue;
    stop_if_canceled(progress);
    const PivotPath path{&scene, clip, id};
    if (glm::distance(path.shift(), shift) > glm::length(shift) / 2) continue;
    const double miss = path.surge() + glm::distance(path.shift(), shift);
    if (miss < least) std::tie(best, least) = std::pair(path, miss);
  }
  return best;
}

/// Keys for how far the model has come. There are none if it does not travel.
Motion travel_in(const Scene& scene, ClipId clip, const Progress* progress) {
  const double seconds = scene.clips[clip].seconds;
  const std::vector<Vec3> start = shown_places(scene, {clip, 0});
  const std::optional<Vec3> shift = common_shift(start, shown_places(scene, {clip, seconds}));
  Bounds box;
  for (const Vec3& place : start) box.add(place);
  const double size = glm::length(box.size());
  if (!shift || glm::length(*shift) < 1e-3 * size) return {};
  const std::optional<PivotPath> path = carrier_path(scene, clip, *shift, progress);
  const Vec3 whole = path ? path->shift() : *shift;
  if (!path || path->surge() < 0.1 * size) return {.move = {{0, Vec3(0)}, {seconds, whole}}};
  const Vec3 way = unit_or_zero(whole);
  const Vec3 first = path->at(0);
  const TrackFitter<Vec3> fitter{
      .value_at = [&](double time,
                      const Vec3&) { return way * glm::dot(path->at(time) - first, way); },
      .tolerance = share_tolerance * glm::length(whole)};
  const Motion& keys = scene.objects[path->object].rig.motion_in(clip);
  return {.move = fitter.fitted(with_clip_ends(keys.times(), seconds))};
}

}  // namespace

void take_out_travel(Scene& scene, ClipId clip, const Progress* progress) {
  const Motion travel = travel_in(scene, clip, progress);
  if (travel.empty()) return;
  const Clip timing = scene.clips[clip];
  for (const ObjectId id : watched(scene.object_ids(), progress)) {
    if (std::as_const(scene).objects[id].rig.parent.valid()) continue;
    Motion& motion = scene.objects[id].rig.motions[clip];
    const Motion own{.move = motion.move};
    const TrackFitter<Vec3> fitter{
        .value_at =
            [&](double time, const Vec3&) {
              return pose_at(own, timing, time).move - pose_at(travel, timing, time).move;
            },
        .tolerance = share_tolerance * glm::length(travel.move.back().value)};
    std::vector<double> times = own.times();
    for (const Key<Vec3>& key : travel.move) times.push_back(key.time);
    motion.move = fitter.fitted(with_clip_ends(std::move(times), timing.seconds));
  }
}

}  // namespace ved::ops
