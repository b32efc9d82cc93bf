#include "ved/model/animation.hpp"

#include <algorithm>
#include "ved/base/sorted_unique.hpp"

namespace ved {
namespace {

template <class AnyKeys>
std::vector<double> times_of_tracks(const AnyKeys& keys) {
  std::vector<double> all;
  for_tracks(keys, [&](const auto& track) {
    for (const auto& key : track) all.push_back(key.time);
  });
  return sorted_unique(std::move(all));
}

}  // namespace

std::string unused_clip_name(std::span<const Clip> clips, const std::string& stem) {
  std::string name = stem;
  for (int number = 2; std::ranges::find(clips, name, &Clip::name) != clips.end(); ++number)
    name = stem + ' ' + std::to_string(number);
  return name;
}

std::vector<double> Motion::times() const { return times_of_tracks(*this); }
std::vector<double> SceneKeys::times() const { return times_of_tracks(*this); }

Motion with_end_keys(Motion motion, const Clip& clip) {
  const Track<bool> cuts = motion.cut;  // Each is an event, and holds no value.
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
  motion.cut = cuts;
  return motion;
}

double frame_time(const Clip& clip, int number, int count) {
  return number * clip.seconds / (clip.loops ? count : std::max(count - 1, 1));
}

}  // namespace ved
