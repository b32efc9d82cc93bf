#pragma once

#include <algorithm>
#include <functional>
#include <span>

#include "ved/geometry/turning.hpp"
#include "ved/model/animation_checks.hpp"

// Keys for a value that is known at every time, but that changes in a way that keys cannot state.
// Each stretch between two given times is halved until blending its ends comes close enough. Keys
// that their neighbors imply can then be dropped, as Douglas and Peucker simplify a line.

namespace ved {

inline constexpr double turn_tolerance = 0.02;    ///< Degrees.
inline constexpr double share_tolerance = 2e-4;   ///< Of a scale, a weight or a move's range.
inline constexpr double shape_tolerance = 0.002;  ///< Of the diagonal of an object's box.
inline constexpr int most_halvings = 10;
inline constexpr int unlimited_halvings = 30;  ///< An hour comes down to microseconds.

/// The places of all of an object's dots.
using DotPlaces = std::vector<Vec3>;

Quat blended(const Quat& from, const Quat& to, double share);
DotPlaces blended(DotPlaces from, const DotPlaces& to, double share);

double gap_between(const Vec3& one, const Vec3& other);
double gap_between(const Quat& one, const Quat& other);
double gap_between(Blend one, const Blend& other);
double gap_between(const DotPlaces& one, const DotPlaces& other);

/// For degrees about x, y and z, of which many state the same turn.
double gap_between_turns(const Vec3& one, const Vec3& other);

/// After `start`, and if there is room, early enough for a 32-bit float to tell it from `time`.
inline double just_before(double time, double start) {
  return time - std::min((time - start) / 2, 1e-5 + time * 1e-6);
}

template <class Value>
struct TrackFitter {
  using Keys = std::vector<Key<Value>>;

  /// Angles can be stated in many ways, of which the one that is nearest to `near` is wanted.
  std::function<Value(double time, const Value& near)> value_at;
  double tolerance = 0;
  std::function<double(const Value&, const Value&)> gap = [](const Value& one, const Value& other) {
    return gap_between(one, other);
  };
  double longest_step = std::numeric_limits<double>::infinity();  ///< As a `gap`.
  int halvings = most_halvings;
  bool may_ease = true;
  /// Throws an Error if a track may not have that many keys.
  std::function<void(std::size_t)> require_room = require_key_count;

  /// The value may jump or bend only at `times`, which ascend. A jump gets a step key before it.
  Keys sampled(std::span<const double> times, const Value& near = {}) const {
    Keys track{{times[0], value_at(times[0], near)}};
    for (const double time : times.subspan(1)) {
      const double start = track.back().time;
      const Value before = value_at(std::nextafter(time, start), track.back().value);
      if (gap(before, value_at(time, before)) <= tolerance / 2) {
        extend(track, time, 0);
        continue;
      }
      if (!holds_until(track.back(), time)) extend(track, just_before(time, start), 0);
      track.back().easing = Easing::step;
      track.push_back({time, value_at(time, track.back().value)});
    }
    return track;
  }

  /// The same with few keys. A value that never changes has one.
  Keys fitted(std::span<const double> times, const Value& near = {}) const {
    Keys track = sampled(times, near);
    const auto is_as_first = [&](const Key<Value>& key) {
      return gap(key.value, track[0].value) <= tolerance / 2;
    };
    if (std::ranges::all_of(track, is_as_first)) return {{times[0], track[0].value}};
    Keys kept;
    for (std::size_t first = 0, last = 0; first < track.size(); first = ++last) {
      while (last + 1 < track.size() && track[last].easing == Easing::linear) ++last;
      keep_needed(std::span(track).subspan(first, last - first + 1), kept);
      kept.push_back(track[last]);
    }
    return kept;
  }

 private:
  /// Uneven, so that no number of full turns passes for standing still.
  static constexpr std::array probes{0.5, 0.2113, 0.8219};

  bool holds_until(const Key<Value>& from, double time) const {
    return follows(from, {time, from.value}, Easing::linear) &&
           gap(from.value, value_at(std::nextafter(time, from.time), from.value)) <= tolerance / 2;
  }

  bool follows(const Key<Value>& from, const Key<Value>& to, Easing easing) const {
    return gap(from.value, to.value) <= longest_step &&
           std::ranges::all_of(probes, [&](double share) {
             const Value guess =
                 blended(from.value, to.value,
                         easing == Easing::eased ? glm::smoothstep(0.0, 1.0, share) : share);
             return gap(guess, value_at(std::lerp(from.time, to.time, share), guess)) <=
                    tolerance / 2;
           });
  }

  void extend(Keys& track, double time, int depth) const {
    Key<Value>& from = track.back();
    const double middle = (from.time + time) / 2;
    Key<Value> to{time, value_at(time, value_at(middle, from.value))};
    const bool can_halve = depth < halvings && middle > from.time && middle < time;
    if (can_halve && !follows(from, to, Easing::linear)) {
      if (!may_ease || depth > 0 || !follows(from, to, Easing::eased)) {
        extend(track, middle, depth + 1);
        return extend(track, time, depth + 1);
      }
      from.easing = Easing::eased;
    }
    require_room(track.size() + 1);
    track.push_back(std::move(to));
  }

  /// Of a run of linear keys, all that are needed but the last.
  void keep_needed(std::span<const Key<Value>> run, Keys& kept) const {
    if (run.size() < 2) return;
    std::size_t worst = 0;
    double widest = tolerance / 2;
    for (std::size_t i = 1; i + 1 < run.size(); ++i) {
      const double share = (run[i].time - run[0].time) / (run.back().time - run[0].time);
      const double miss = gap(blended(run[0].value, run.back().value, share), run[i].value);
      if (miss > widest) std::tie(worst, widest) = std::pair(i, miss);
    }
    if (worst == 0) return kept.push_back(run[0]);
    // Splitting a long run near its end, again and again, would take quadratic time.
    const std::size_t margin = run.size() > 128 ? run.size() / 8 : 1;
    worst = std::clamp(worst, margin, run.size() - 1 - margin);
    keep_needed(run.first(worst + 1), kept);
    keep_needed(run.subspan(worst), kept);
  }
};

/// 0, those of `times` that lie within a clip, and its end, in order.
std::vector<double> with_clip_ends(std::vector<double> times, double seconds);

}  // namespace ved
