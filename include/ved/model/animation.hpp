#pragma once

#include <map>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "ved/base/ids.hpp"
#include "ved/base/shared_array.hpp"
#include "ved/model/light.hpp"
#include "ved/model/palette.hpp"

namespace ved {

inline constexpr std::size_t max_clips = 1'000;
inline constexpr std::size_t max_keys = 2'000'000;            ///< In a document.
inline constexpr std::size_t max_shape_offsets = 50'000'000;  ///< Shapes times dots, in a document.
inline constexpr double max_clip_seconds = 3'600;

/// A time in a clip. Without a clip, the model is at rest.
struct Moment {
  ClipId clip;
  double time = 0;

  bool at_rest() const { return !clip.valid(); }
  bool operator==(const Moment&) const = default;
};

/// How a key leads to the next. `smooth` is a curve through the neighboring keys, for a move, a
/// turn or a scale. In other tracks it is the same as `eased`.
enum class Easing { step, linear, eased, smooth };
inline constexpr std::array<std::string_view, 4> easing_names{"step", "linear", "eased", "smooth"};

/// A smooth curve stays within this many times the length of its track's longest value.
inline constexpr double smooth_overshoot = 3;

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

/// How far all colors and the background have gone toward one color.
struct Fade {
  double amount = 0;  ///< From 0 to 1.
  Rgb color;

  bool operator==(const Fade&) const = default;
};

/// What a clip does to the scene as a whole.
struct SceneKeys {
  std::map<std::uint32_t, Track<Ramp>> colors;  ///< By their places in the palette. None is empty.
  Track<Light> light;
  Track<Rgb> background;
  Track<Fade> fade;

  bool empty() const {
    return colors.empty() && light.empty() && background.empty() && fade.empty();
  }

  /// The times that have a key in any track, in order.
  std::vector<double> times() const;
  bool operator==(const SceneKeys&) const = default;
};

struct Clip {
  std::string name;
  double seconds = 1;
  bool loops = true;  ///< If so, its last keys lead on to its first.
  SceneKeys keys;

  bool operator==(const Clip&) const = default;
};

/// `stem`, or else `stem` with a number that none of the clips has.
std::string unused_clip_name(std::span<const Clip> clips, const std::string& stem);

/// A time outside the clip wraps around if it loops.
double wrapped_time(const Clip& clip, double time);

/// The value that lies `share` of the way from one to another.
Vec3 blended(const Vec3& from, const Vec3& to, double share);
Blend blended(Blend from, const Blend& to, double share);
double blended(double from, double to, double share);
Rgb blended(Rgb from, Rgb to, double share);
Ramp blended(const Ramp& from, const Ramp& to, double share);
Light blended(const Light& from, const Light& to, double share);
Fade blended(const Fade& from, const Fade& to, double share);

/// `at_rest` if the track is empty. A clip that does not loop holds its first and last values.
template <class Value>
Value value_at(const Track<Value>& track, const Clip& clip, double time, const Value& at_rest);

/// What one object does in one clip. It takes its shape, and is then scaled and turned about its
/// pivot along its own axes, moved, and carried along by its parent.
struct Motion {
  Track<Vec3> move;
  Track<Vec3>
      turn;  ///< Degrees about x, then y, then z. Each changes evenly, so 360 is a full turn.
  Track<Vec3> scale;
  Track<Blend> shape;
  Track<bool> visible;  ///< While it is false, the object's descendants are not seen either.
  Track<double> zoom;   ///< For a camera: how many times larger it shows things than at rest.
  Track<bool> cut;      ///< For a camera: the clip cuts to it at each key that is true.

  bool empty() const {
    return !carries() && shape.empty() && visible.empty() && zoom.empty() && cut.empty();
  }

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
  visit(motions.visible...);
  visit(motions.zoom...);
  visit(motions.cut...);
}

/// Calls `visit` with each track of a motion, or of a clip's scene keys.
template <class AnyKeys, class Visit>
void for_tracks(AnyKeys& keys, const Visit& visit) {
  if constexpr (std::is_same_v<const AnyKeys, const SceneKeys>) {
    for (auto& entry : keys.colors) visit(entry.second);
    visit(keys.light);
    visit(keys.background);
    visit(keys.fade);
  } else {
    visit_tracks(visit, keys);
  }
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
  bool visible = true;
  double zoom = 1;
  bool cut = false;

  bool operator==(const Pose&) const = default;
};

/// A time outside the clip wraps around if it loops, and is otherwise held at its end.
Pose pose_at(const Motion& motion, const Clip& clip, double time);

/// The same poses, with keys at both ends of the clip. They then do not depend on whether it loops.
Motion with_end_keys(Motion motion, const Clip& clip);

/// Of frame `number` among `count`. A clip that does not loop shows both of its ends.
double frame_time(const Clip& clip, int number, int count);

}  // namespace ved
