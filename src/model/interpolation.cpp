// The value of a track between its keys.
//
// A smooth key starts a cubic Hermite curve. The velocity at each key is the mean of those of the
// straight lines on both sides, as in a Catmull-Rom spline, but for keys at uneven times. It is
// limited as Fritsch and Carlson limit it, so that a slow stretch beside a fast one makes no loop.
#include <algorithm>
#include <cmath>

#include "ved/model/animation.hpp"

namespace ved {
namespace {

/// The velocity of a straight line from a key to the next one, if the track goes on evenly there.
std::optional<Vec3> chord_velocity(const Track<Vec3>& track, const Clip& clip, std::size_t from,
                                   int search_step) {
  const std::size_t last = track.size() - 1;
  if (from == last && !clip.loops) return std::nullopt;
  const Key<Vec3>& to = track[from == last ? 0 : from + 1];
  const double seconds = to.time + (from == last ? clip.seconds : 0) - track[from].time;
  // A loop with keys at both of its ends goes straight on from one to the other.
  if (seconds <= 0) return chord_velocity(track, clip, search_step > 0 ? 0 : last - 1, search_step);
  if (track[from].easing == Easing::step || track[from].easing == Easing::eased)
    return std::nullopt;
  return (to.value - track[from].value) / seconds;
}

Vec3 velocity_at_key(const Track<Vec3>& track, const Clip& clip, std::size_t key) {
  const auto arriving = chord_velocity(track, clip, (key == 0 ? track.size() : key) - 1, -1);
  const auto leaving = chord_velocity(track, clip, key, 1);
  if (!arriving || !leaving) return Vec3(0);
  const double before = glm::length(*arriving);
  const double after = glm::length(*leaving);
  const bool stops_or_turns_back = glm::dot(*arriving, *leaving) <= -0.99 * before * after;
  if (stops_or_turns_back) return Vec3(0);
  const Vec3 mean = (*arriving + *leaving) / 2.0;
  return unit_or_zero(mean) * std::min(glm::length(mean), 3 * std::min(before, after));
}

Vec3 on_smooth_curve(const Track<Vec3>& track, const Clip& clip, std::size_t from, std::size_t to,
                     double seconds, double share) {
  const double left = 1 - share;
  const Vec3 bulge =
      velocity_at_key(track, clip, from) * left - velocity_at_key(track, clip, to) * share;
  return blended(track[from].value, track[to].value, glm::smoothstep(0.0, 1.0, share)) +
         bulge * (share * left * seconds);
}

}  // namespace

Vec3 blended(const Vec3& from, const Vec3& to, double share) { return from + (to - from) * share; }

Blend blended(Blend from, const Blend& to, double share) {
  for (auto& [shape, weight] : from) weight *= 1 - share;
  for (const auto& [shape, weight] : to) from[shape] += weight * share;
  return from;
}

double blended(double from, double to, double share) { return std::lerp(from, to, share); }

Rgb blended(Rgb from, Rgb to, double share) { return Ramp{to, from}.shade(share); }

Ramp blended(const Ramp& from, const Ramp& to, double share) {
  Ramp ramp = from;
  ramp.color = blended(from.color, to.color, share);
  ramp.shadow = blended(from.shadow, to.shadow, share);
  return ramp;
}

Light blended(const Light& from, const Light& to, double share) {
  Light light = from;
  const Vec3 direction = blended(unit_or_zero(from.direction), unit_or_zero(to.direction), share);
  if (from.direction != to.direction && glm::length(direction) > 1e-9) light.direction = direction;
  light.ambient = blended(from.ambient, to.ambient, share);
  light.maximum = blended(from.maximum, to.maximum, share);
  return light;
}

Fade blended(const Fade& from, const Fade& to, double share) {
  // A key without any fade has no color to speak of.
  const double color_share = from.amount == 0 ? 1 : to.amount == 0 ? 0 : share;
  return {blended(from.amount, to.amount, share), blended(from.color, to.color, color_share)};
}

double wrapped_time(const Clip& clip, double time) {
  return clip.loops && (time < 0 || time > clip.seconds) ? glm::mod(time, clip.seconds) : time;
}

template <class Value>
Value value_at(const Track<Value>& track, const Clip& clip, double time, const Value& at_rest) {
  if (track.empty()) return at_rest;
  time = wrapped_time(clip, time);
  const auto next = std::ranges::upper_bound(track, time, {}, &Key<Value>::time);
  const bool before_all = next == track.begin();
  const bool after_all = next == track.end();
  const Key<Value>& from = before_all ? track.back() : next[-1];
  const Key<Value>& to = after_all ? track.front() : *next;
  if (!clip.loops && (before_all || after_all)) return before_all ? to.value : from.value;
  if constexpr (std::is_same_v<Value, bool>) {
    return from.value;
  } else {
    const double start = from.time - (before_all ? clip.seconds : 0);
    const double end = to.time + (after_all ? clip.seconds : 0);
    if (time == start || end <= start || from.easing == Easing::step) return from.value;
    const double share = (time - start) / (end - start);
    if constexpr (std::is_same_v<Value, Vec3>) {
      if (from.easing == Easing::smooth) {
        return on_smooth_curve(track, clip, &from - track.data(), &to - track.data(), end - start,
                               share);
      }
    }
    return blended(from.value, to.value,
                   from.easing == Easing::linear ? share : glm::smoothstep(0.0, 1.0, share));
  }
}

template Vec3 value_at(const Track<Vec3>&, const Clip&, double, const Vec3&);
template Blend value_at(const Track<Blend>&, const Clip&, double, const Blend&);
template bool value_at(const Track<bool>&, const Clip&, double, const bool&);
template double value_at(const Track<double>&, const Clip&, double, const double&);
template Rgb value_at(const Track<Rgb>&, const Clip&, double, const Rgb&);
template Ramp value_at(const Track<Ramp>&, const Clip&, double, const Ramp&);
template Light value_at(const Track<Light>&, const Clip&, double, const Light&);
template Fade value_at(const Track<Fade>&, const Clip&, double, const Fade&);

Pose pose_at(const Motion& motion, const Clip& clip, double time) {
  Pose pose;
  for_tracks(motion, pose, [&](const auto& track, auto& value) {
    if (!track.empty()) value = value_at(track, clip, time, value);
  });
  return pose;
}

}  // namespace ved
