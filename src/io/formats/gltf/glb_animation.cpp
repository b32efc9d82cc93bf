#include "io/formats/gltf/glb_animation.hpp"

#include "io/writing/reduction.hpp"
#include "ved/base/text.hpp"
#include "ved/base/unicode.hpp"
#include "ved/model/posing.hpp"
#include "ved/model/skin.hpp"
#include "ved/model/staging.hpp"
#include "ved/model/track_fitting.hpp"
#include "ved/ops/elements.hpp"

namespace ved::io {
namespace {

bool is_aimed(const Object& object) { return object.rig.lens && object.rig.lens->aim.valid(); }

/// Where a pose puts an object's node within its parent's.
class NodeFrame {
 public:
  NodeFrame(const Scene& scene, ObjectId id) {
    const Rig& rig = scene.objects[id].rig;
    const Rig none;
    const Rig& parent = rig.parent.valid() ? scene.objects[rig.parent].rig : none;
    into_parent_ = glm::transpose(lens_axes(parent));
    arm_ = rig.pivot.value_or(Vec3(0)) - parent.pivot.value_or(Vec3(0));
    turn_ = glm::quat_cast(into_parent_ * rotation_xyz(rig.axes));
    if (rig.lens) tilt_ = quat_of({rig.lens->tilt, 0, 0});
  }

  Vec3 translation(const Vec3& move) const { return into_parent_ * (arm_ + move); }
  Quat rotation(const Vec3& turn) const {
    const Quat turned = turn_ * quat_of(turn);
    return glm::normalize(tilt_ ? turned * *tilt_ : turned);
  }

 private:
  Mat3 into_parent_;
  Vec3 arm_;
  Quat turn_;
  std::optional<Quat> tilt_;  ///< A glTF camera looks straight along its node.
};

/// One clip as a glTF animation. That holds its end values and knows no easing, and its turns take
/// the short way, so each track gets keys at both ends, and as many between as it needs.
class ClipWriter {
 public:
  ClipWriter(const Scene& scene, ClipId id, GltfLayout& layout, std::vector<float>& numbers)
      : id_(id), clip_(scene.clips[id]), layout_(layout), numbers_(numbers) {}

  void add_motion(const Scene& scene, ObjectId id, const Motion& motion) {
    const NodeFrame frame(scene, id);
    const Mesh& mesh = scene.objects[id].mesh;
    shape_count_ = mesh.shapes().size();
    Bounds range;
    for (const Key<Vec3>& key : motion.move) range.add(key.value);
    add_track<Vec3>(id, "translation", {.move = motion.move},
                    share_tolerance * glm::length(range.size()) + 1e-9,
                    [&](const Pose& pose) { return frame.translation(pose.move); });
    add_track<Quat>(id, "rotation",
                    {.turn = is_aimed(scene.objects[id]) ? aimed_turns(scene, id) : motion.turn},
                    turn_tolerance, [&](const Pose& pose) { return frame.rotation(pose.turn); });
    add_track<Vec3>(id, "scale", {.scale = motion.scale, .visible = motion.visible},
                    share_tolerance,
                    [](const Pose& pose) { return pose.visible ? pose.scale : Vec3(0); });
    if (mesh.polygon_count() == 0 || mesh.shapes().empty()) return;
    add_track<Blend>(id, "weights", {.shape = motion.shape}, share_tolerance,
                     [](const Pose& pose) { return pose.shape; });
  }

  bool empty() const { return channels_.count == 0; }

  std::string json() const {
    return R"({"name":)" + json_string(clip_.name) + channels_.member("channels") +
           samplers_.member("samplers") + (clip_.loops ? "}" : R"(,"extras":{"loops":false}})");
  }

 private:
  Track<Vec3> aimed_turns(const Scene& scene, ObjectId camera) const {
    const auto turn_at = [&](double time, const Vec3& near) {
      return nearest_angles(rotation_xyz(pose_of(scene, camera, {id_, time}).turn), near);
    };
    return TrackFitter<Vec3>{turn_at, turn_tolerance, gap_between_turns}.fitted(
        with_clip_ends(times_that_move(scene, camera, id_), clip_.seconds));
  }

  /// `alone` has just that track.
  template <class Value, class FromPose>
  void add_track(ObjectId id, std::string_view path, const Motion& alone, double tolerance,
                 const FromPose& from_pose) {
    if (alone.empty()) return;
    const auto value_at = [&](double time, const Value& near) {
      Value value = from_pose(pose_at(alone, clip_, time));
      if constexpr (std::is_same_v<Value, Quat>) return glm::dot(value, near) < 0 ? -value : value;
      return value;
    };
    TrackFitter<Value> fitter{.value_at = value_at, .tolerance = tolerance, .may_ease = false};
    // Near half a turn, players would disagree on which way is short.
    if (std::is_same_v<Value, Quat>) fitter.longest_step = 135;
    bool only_steps = true;
    for_tracks(alone, [&](const auto& track) {
      for (const auto& key : track) only_steps &= key.easing == Easing::step;
    });
    const std::vector<double> times = with_clip_ends(alone.times(), clip_.seconds);
    std::vector<Key<Value>> keys;
    if (only_steps) {
      for (const double time : times) keys.push_back({time, value_at(time, {})});
    } else {
      keys = with_steep_steps(fitter.sampled(times));
    }
    add_channel(id, path, std::move(keys), only_steps ? "STEP" : "LINEAR");
  }

  template <class Value>
  static std::vector<Key<Value>> with_steep_steps(const std::vector<Key<Value>>& track) {
    std::vector<Key<Value>> keys;
    for (std::size_t i = 0; i < track.size(); ++i) {
      keys.push_back(track[i]);
      if (track[i].easing == Easing::step)
        keys.push_back({just_before(track[i + 1].time, track[i].time), track[i].value});
    }
    return keys;
  }

  template <class Value>
  void add_channel(ObjectId id, std::string_view path, std::vector<Key<Value>> keys,
                   std::string_view interpolation) {
    // Of keys that 32 bits cannot tell apart, the last counts.
    for (Key<Value>& key : keys) key.time = as_floats(Vec3(key.time)).x;
    keys.erase(keys.begin(), std::unique(keys.rbegin(), keys.rend(), [](auto& one, auto& other) {
                               return one.time == other.time;
                             }).base());
    const std::size_t input =
        layout_.add(gl_float, 1, keys.size(),
                    fmt::format(R"(,"min":[{}],"max":[{}])", keys.front().time, keys.back().time));
    for (const Key<Value>& key : keys) numbers_.push_back(static_cast<float>(key.time));
    const std::size_t first = numbers_.size();
    for (const Key<Value>& key : keys) append(key.value);
    const std::size_t count = numbers_.size() - first;
    const std::size_t width = std::is_same_v<Value, Blend> ? 1 : count / keys.size();
    const std::size_t sampler =
        samplers_.add(fmt::format(R"({{"input":{},"output":{},"interpolation":"{}"}})", input,
                                  layout_.add(gl_float, width, count / width), interpolation));
    channels_.add(fmt::format(R"({{"sampler":{},"target":{{"node":{},"path":"{}"}}}})", sampler,
                              id.value, path));
  }

  void append(const Vec3& vector) {
    for (int axis = 0; axis < 3; ++axis) numbers_.push_back(static_cast<float>(vector[axis]));
  }
  void append(const Quat& turn) {
    append(Vec3(turn.x, turn.y, turn.z));
    numbers_.push_back(static_cast<float>(turn.w));
  }
  void append(const Blend& blend) {
    const std::size_t first = numbers_.size();
    constexpr std::size_t most_numbers = 250'000'000;
    if (first + shape_count_ > most_numbers) fail("there are too many shape keys for a GLB file");
    numbers_.resize(first + shape_count_);
    for (const auto& [shape, weight] : blend) numbers_[first + shape] = static_cast<float>(weight);
  }

  ClipId id_;
  const Clip& clip_;
  GltfLayout& layout_;
  std::vector<float>& numbers_;
  std::size_t shape_count_ = 0;
  JsonList channels_;
  JsonList samplers_;
};

/// A skin's node may not be moved. A scene that has skins has joints too.
ObjectId first_without_skin(const Scene& scene) {
  ObjectId id(0);
  while (is_skinned(scene.objects[id].mesh)) id = ObjectId(id + 1);
  return id;
}

}  // namespace

Scene in_node_coordinates(Scene scene) {
  for (Object& object : scene.objects) {
    const Vec3 pivot = object.rig.pivot.value_or(Vec3(0));
    if (pivot == Vec3(0) && object.rig.axes == Vec3(0) && !object.rig.lens) continue;
    const Mat3 into_node = glm::transpose(lens_axes(object.rig));
    for (Vec3& dot : object.mesh.dots.edit()) dot = into_node * (dot - pivot);
    object.mesh.layers.map_vectors(ops::all_dots(object.mesh),
                                   [&](const Vec3& offset) { return into_node * offset; });
  }
  return scene;
}

std::string node_placement_json(const Scene& scene, ObjectId id) {
  const NodeFrame frame(scene, id);
  const Vec3 move = frame.translation(Vec3(0));
  const Object& object = scene.objects[id];
  const Quat turn = frame.rotation(
      is_aimed(object) ? turn_toward(object.rig, camera_view(scene, id, {}).axes, Vec3(0))
                       : Vec3(0));
  const Vec3 axis(turn.x, turn.y, turn.z);
  std::string text;
  if (move != Vec3(0)) text += fmt::format(R"(,"translation":[{}])", to_text(move));
  if (axis != Vec3(0)) text += fmt::format(R"(,"rotation":[{},{}])", to_text(axis), turn.w);
  return text;
}

std::vector<double> times_that_move(const Scene& scene, ObjectId camera, ClipId clip) {
  std::vector<double> times;
  for (ObjectId id : {camera, scene.objects[camera].rig.lens.value_or(Lens()).aim}) {
    for (; id.valid(); id = scene.objects[id].rig.parent)
      std::ranges::copy(scene.objects[id].rig.motion_in(clip).times(), std::back_inserter(times));
  }
  return times;
}

JsonList lay_out_clips(const Scene& scene, GltfLayout& layout, std::vector<float>& numbers) {
  JsonList animations;
  if (scene.objects.empty()) return animations;
  for (const ClipId clip : IdRange<ClipId>(scene.clips.size())) {
    ClipWriter writer(scene, clip, layout, numbers);
    for (const ObjectId id : scene.object_ids()) {
      const Object& object = scene.objects[id];
      if (object.rig.motions.contains(clip) || is_aimed(object))
        writer.add_motion(scene, id, object.rig.motion_in(clip));
    }
    // glTF allows no animation without a channel.
    if (writer.empty())
      writer.add_motion(scene, first_without_skin(scene), {.move = {Key<Vec3>()}});
    animations.add(writer.json());
  }
  return animations;
}

}  // namespace ved::io
