#pragma once

#include <algorithm>

#include "editor/edits/selection/part.hpp"
#include "ved/model/posing.hpp"

/// Putting keys into tracks, and keeping a rig tidy.
namespace ved::edits {

/// Keys that are closer than this, in seconds, are at one time.
inline constexpr double key_time_slack = 1e-6;

/// Replaces the key at that time, if there is one.
template <class Value>
void put_key(Track<Value>& track, Key<Value> key) {
  const auto at = std::ranges::lower_bound(track, key.time - key_time_slack, {}, &Key<Value>::time);
  const std::size_t place = at - track.begin();
  if (at != track.end() && at->time <= key.time + key_time_slack) {
    key.time = at->time;
    track.edit_only(std::array{place})[place] = std::move(key);
  } else {
    track.insert(place, std::move(key));
  }
}

/// The time of the motion's key within `slack` of `time`, the nearest if there are several.
std::optional<double> key_time_near(const Motion& motion, double time,
                                    double slack = key_time_slack);

/// Past an end, a time wraps around in a looping clip. In another it throws an Error.
double time_within(const Clip& clip, double time);

/// True if any clip turns or scales the object, so that its pivot and axes matter.
bool uses_pivot(const Rig& rig);

/// An object without a pivot gets its center as one, unless it turns about the origin already.
void give_pivot(Object& object);

/// The motion to put keys into. The object gets a pivot.
Motion& motion_to_key(Object& object, ClipId clip);

/// Keys a value with the easing that holds at that time. A track that would start later gets a key
/// at 0 too, which holds the value at rest.
template <class Value>
void key_value(Track<Value>& track, double time, const Value& at_rest, Value value) {
  if (track.empty()) track.push_back({0, at_rest});
  const auto next = std::ranges::upper_bound(track, time, {}, &Key<Value>::time);
  put_key(track, {time, std::move(value), (next == track.begin() ? *next : next[-1]).easing});
}

/// The same for one of an object's tracks, at the present moment.
template <class Value>
void key_now(Workspace& work, ObjectId id, Track<Value> Motion::*which, Value Pose::*member,
             Value value) {
  Motion& motion = motion_to_key(work.scene.objects[id], work.moment.clip);
  const double time = key_time_near(motion, work.moment.time).value_or(work.moment.time);
  key_value(motion.*which, time, Pose().*member, std::move(value));
}

/// Keys a blend, and drops any shape that only the key which it replaces has used.
void key_blend(Workspace& work, ObjectId id, Blend blend);

/// Adds a shape to a mesh, and returns the blend that shows it in full.
Blend add_shape(Mesh& mesh, SharedArray<Vec3> offsets);

/// What a blend adds to each dot.
SharedArray<Vec3> blended_offsets(const Mesh& mesh, const Blend& blend);

/// Drops empty motions, and the shapes that no key uses.
void drop_unused_animation(Object& object);

/// Spreads the keys of a clip of one length over another.
template <class AnyKeys>
void stretch_keys(AnyKeys& keys, double from_seconds, double to_seconds) {
  if (from_seconds == to_seconds) return;
  for_tracks(keys, [&](auto& track) {
    for (auto key : std::exchange(track, {})) {
      key.time = key.time / from_seconds * to_seconds;
      put_key(track, std::move(key));
    }
  });
}

/// What undoes the linear part of a placement. Throws an Error that names the object if it is flat.
Mat3 undoing(const Affine& placement, const Object& object);

/// The object that `object=` names, or else those in scope.
std::vector<ObjectId> objects_to_key(Edit& edit);

std::string needs_clip(const Workspace& work);

}  // namespace ved::edits
