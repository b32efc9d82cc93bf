#include "ved/model/animation.hpp"

#include <algorithm>

namespace ved {
namespace {

Vec3 between(const Vec3& from, const Vec3& to, double share) { return from + (to - from) * share; }

Blend between(Blend from, const Blend& to, double share) {
  for (auto& [shape, weight] : from) weight *= 1 - share;
  for (const auto& [shape, weight] : to) from[shape] += weight * share;
  return from;
}

template <class Value>
Value value_at(const Track<Value>& track, const Clip& clip, double time, const Value& at_rest) {
  if (track.empty()) return at_rest;
  const auto next = std::ranges::upper_bound(track, time, {}, &Key<Value>::time);
  const bool before_all = next == track.begin();
  const bool after_all = next == track.end();
  const Key<Value>& from = before_all ? track.back() : next[-1];
  const Key<Value>& to = after_all ? track.front() : *next;
  if (!clip.loops && (before_all || after_all)) return before_all ? to.value : from.value;
  const double start = from.time - (before_all ? clip.seconds : 0);
  const double end = to.time + (after_all ? clip.seconds : 0);
  if (time == start || end <= start || from.easing == Easing::step) return from.value;
  const double share = (time - start) / (end - start);
  return between(from.value, to.value,
                 from.easing == Easing::eased ? glm::smoothstep(0.0, 1.0, share) : share);
}

}  // namespace

std::vector<double> Motion::times() const {
  std::vector<double> all;
  for_tracks(*this, [&](const auto& track) {
    for (const auto& key : track) all.push_back(key.time);
  });
  std::ranges::sort(all);
  all.erase(std::unique(all.begin(), all.end()), all.end());
  return all;
}

Pose pose_at(const Motion& motion, const Clip& clip, double time) {
  if (clip.loops && (time < 0 || time > clip.seconds)) time = glm::mod(time, clip.seconds);
  const Pose rest;
  return {value_at(motion.move, clip, time, rest.move),
          value_at(motion.turn, clip, time, rest.turn),
          value_at(motion.scale, clip, time, rest.scale),
          value_at(motion.shape, clip, time, rest.shape)};
}

double frame_time(const Clip& clip, int number, int count) {
  return number * clip.seconds / (clip.loops ? count : std::max(count - 1, 1));
}

}  // namespace ved
