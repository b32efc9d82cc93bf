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

/// The motion to put keys into. An object without a pivot gets its center as one.
Motion& motion_to_key(Object& object, ClipId clip);

/// Keys a value at the present moment, with the easing that holds there. A track that would
/// start later gets a key at 0 too, which holds the rest pose.
template <class Value>
void key_now(Workspace& work, ObjectId id, Track<Value> Motion::*which, Value Pose::*member,
             Value value) {
  Motion& motion = motion_to_key(work.scene.objects[id], work.moment.clip);
  const double time = key_time_near(motion, work.moment.time).value_or(work.moment.time);
  Track<Value>& track = motion.*which;
  if (track.empty()) track.push_back({0, Pose().*member});
  const auto next = std::ranges::upper_bound(track, time, {}, &Key<Value>::time);
  put_key(track, {time, std::move(value), (next == track.begin() ? *next : next[-1]).easing});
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
void stretch_keys(Motion& motion, double from_seconds, double to_seconds);

/// What undoes the linear part of a placement. Throws an Error that names the object if it is flat.
Mat3 undoing(const Affine& placement, const Object& object);

/// The object that `object=` names, or else those in scope.
std::vector<ObjectId> objects_to_key(Edit& edit);

std::string needs_clip(const Workspace& work);

}  // namespace ved::edits
