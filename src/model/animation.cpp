#include "ved/model/animation.hpp"

#include <algorithm>
#include "ved/base/sorted_unique.hpp"

namespace ved {
namespace {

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
  return blended(from.value, to.value,
                 from.easing == Easing::eased ? glm::smoothstep(0.0, 1.0, share) : share);
}

}  // namespace

std::string unused_clip_name(std::span<const Clip> clips, const std::string& stem) {
  std::string name = stem;
  for (int number = 2; std::ranges::find(clips, name, &Clip::name) != clips.end(); ++number)
    name = stem + ' ' + std::to_string(number);
  return name;
}

Vec3 blended(const Vec3& from, const Vec3& to, double share) { return from + (to - from) * share; }

Blend blended(Blend from, const Blend& to, double share) {
  for (auto& [shape, weight] : from) weight *= 1 - share;
  for (const auto& [shape, weight] : to) from[shape] += weight * share;
  return from;
}

std::vector<double> Motion::times() const {
  std::vector<double> all;
  for_tracks(*this, [&](const auto& track) {
    for (const auto& key : track) all.push_back(key.time);
  });
  return sorted_unique(std::move(all));
}

Pose pose_at(const Motion& motion, const Clip& clip, double time) {
  if (clip.loops && (time < 0 || time > clip.seconds)) time = glm::mod(time, clip.seconds);
  const Pose rest;
  return {value_at(motion.move, clip, time, rest.move),
          value_at(motion.turn, clip, time, rest.turn),
          value_at(motion.scale, clip, time, rest.scale),
          value_at(motion.shape, clip, time, rest.shape)};
}

Motion with_end_keys(Motion motion, const Clip& clip) {
  const Pose first = pose_at(motion, clip, 0);
  const Pose last = pose_at(motion, clip, clip.seconds);
  for_tracks(motion, first, [](auto& track, const auto& value) {
    if (track.size() > 1 && track.front().time > 0)
      track.insert(0, {0, value, track.back().easing});
  });
  for_tracks(motion, last, [&](auto& track, const auto& value) {
    if (track.size() > 1 && track.back().time < clip.seconds)
      track.push_back({clip.seconds, value});
  });
  return motion;
}

double frame_time(const Clip& clip, int number, int count) {
  return number * clip.seconds / (clip.loops ? count : std::max(count - 1, 1));
}

}  // namespace ved
