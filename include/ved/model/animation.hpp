#pragma once

#include <map>
#include <string>
#include <vector>

#include "ved/base/ids.hpp"
#include "ved/base/shared_array.hpp"
#include "ved/geometry/math.hpp"

namespace ved {

inline constexpr std::size_t max_clips = 1'000;
inline constexpr std::size_t max_keys = 2'000'000;            ///< In a document.
inline constexpr std::size_t max_shape_offsets = 50'000'000;  ///< Shapes times dots, in a document.
inline constexpr double max_clip_seconds = 3'600;

struct Clip {
  std::string name;
  double seconds = 1;
  bool loops = true;  ///< If so, its last keys lead on to its first.

  bool operator==(const Clip&) const = default;
};

/// `stem`, or else `stem` with a number that none of the clips has.
std::string unused_clip_name(std::span<const Clip> clips, const std::string& stem);

/// A time in a clip. Without a clip, the model is at rest.
struct Moment {
  ClipId clip;
  double time = 0;

  bool at_rest() const { return !clip.valid(); }
  bool operator==(const Moment&) const = default;
};

/// How a key leads to the next.
enum class Easing { step, linear, eased };
inline constexpr std::array<std::string_view, 3> easing_names{"step", "linear", "eased"};

template <class Value>
struct Key {
  double time = 0;
  Value value{};
  Easing easing = Easing::linear;

  bool operator==(const Key&) const = default;
};

/// In the order of their times, which differ and lie within the clip.
template <class Value>
using Track = SharedArray<Key<Value>>;

/// How much of each of `Mesh::shapes` is added, by its number.
using Blend = std::map<std::uint32_t, double>;

/// The value that lies `share` of the way from one to another.
Vec3 blended(const Vec3& from, const Vec3& to, double share);
Blend blended(Blend from, const Blend& to, double share);

/// What one object does in one clip. It takes its shape, and is then scaled and turned about its
/// pivot along its own axes, moved, and carried along by its parent.
struct Motion {
  Track<Vec3> move;
  Track<Vec3>
      turn;  ///< Degrees about x, then y, then z. Each changes evenly, so 360 is a full turn.
  Track<Vec3> scale;
  Track<Blend> shape;

  bool empty() const { return move.empty() && turn.empty() && scale.empty() && shape.empty(); }

  /// Whether it has keys that move, turn or scale the object as a whole.
  bool carries() const { return !move.empty() || !turn.empty() || !scale.empty(); }

  /// The times that have a key in any track, in order.
  std::vector<double> times() const;
  bool operator==(const Motion&) const = default;
};

/// Calls `visit` for each track, with that member of all the others: motions, poses and the like.
template <class Visit, class... Motions>
void visit_tracks(const Visit& visit, Motions&... motions) {
  visit(motions.move...);
  visit(motions.turn...);
  visit(motions.scale...);
  visit(motions.shape...);
}

/// Calls `visit` with each track of a motion.
template <class AnyMotion, class Visit>
void for_tracks(AnyMotion& motion, const Visit& visit) {
  visit_tracks(visit, motion);
}

/// The same, with what another motion or a pose has for that track.
template <class AnyMotion, class Other, class Visit>
void for_tracks(AnyMotion& motion, Other& other, const Visit& visit) {
  visit_tracks(visit, motion, other);
}

/// A motion's values at one time.
struct Pose {
  Vec3 move{0};
  Vec3 turn{0};
  Vec3 scale{1};
  Blend shape;

  bool operator==(const Pose&) const = default;
};

/// A time outside the clip wraps around if it loops, and is otherwise held at its end.
Pose pose_at(const Motion& motion, const Clip& clip, double time);

/// The same poses, with keys at both ends of the clip. They then do not depend on whether it loops.
Motion with_end_keys(Motion motion, const Clip& clip);

/// Of frame `number` among `count`. A clip that does not loop shows both of its ends.
double frame_time(const Clip& clip, int number, int count);

}  // namespace ved
