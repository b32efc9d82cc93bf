// A line of ancestors carries a child by the product of their placements. In a clip in which only
// one of them has keys, those serve as they are. In any other, the product is split into a move, a
// turn and a scale at each time, and new keys are fitted to these.
#include "editor/edits/animation/inherited_motion.hpp"

#include <glm/matrix.hpp>

#include "editor/edits/animation/keys.hpp"
#include "ved/model/track_fitting.hpp"

namespace ved::edits {
namespace {

/// The rigs of a child and of the moving ancestors that it loses, from the child upward.
using Lineage = std::vector<const Rig*>;

bool has_carrying_keys(const Rig& rig) {
  return std::ranges::any_of(rig.motions, [](const auto& entry) { return entry.second.carries(); });
}

/// The motion of a lineage in one clip, as one rig with a given pivot and axes would state it.
class CombinedMotion {
 public:
  CombinedMotion(const Lineage& lineage, const Rig& frame, ClipId id, const Clip& clip,
                 const Progress* progress)
      : lineage_(lineage), frame_(frame), id_(id), clip_(clip), progress_(progress) {}

  /// Nothing if it shears at some time.
  std::optional<Motion> fitted() {
    std::vector<double> times;
    for (const Rig* rig : lineage_) {
      Motion motion = rig->motion_in(id_);
      motion.shape = {};
      std::ranges::copy(motion.times(), std::back_inserter(times));
    }
    times = with_clip_ends(std::move(times), clip_.seconds);
    const auto move_at = [&](double time, const Vec3&) { return at(time).move; };
    const auto turn_at = [&](double time, const Vec3& near) {
      return nearest_angles(at(time).rotation, near);
    };
    const auto scale_at = [&](double time, const Vec3&) { return at(time).scale; };
    Motion motion{track_of({move_at, share_tolerance * range_of_moves(times)}, times, Vec3(0)),
                  track_of({turn_at, turn_tolerance, gap_between_turns}, times, Vec3(0)),
                  track_of({scale_at, share_tolerance}, times, Vec3(1))};
    return shears_ ? std::nullopt : std::optional(std::move(motion));
  }

 private:
  struct Split {
    Vec3 move;
    Mat3 rotation;
    Vec3 scale;
  };

  Split at(double time) {
    stop_if_canceled(progress_);
    // A scale of zero hides the turn in a placement, so the turns have a product of their own.
    Affine placement;
    Mat3 rotation(1);
    for (const Rig* rig : lineage_) {
      const Pose pose = pose_at(rig->motion_in(id_), clip_, time);
      placement = own_placement(*rig, pose) * placement;
      rotation = own_placement(*rig, {.turn = pose.turn}).linear * rotation;
    }
    const Mat3 axes = rotation_xyz(frame_.axes);
    const Mat3 stretch = glm::transpose(rotation * axes) * placement.linear * axes;
    const Vec3 scale(stretch[0].x, stretch[1].y, stretch[2].z);
    for (int i = 0; i < 3; ++i) {
      const double slant = std::abs(stretch[i][(i + 1) % 3]) + std::abs(stretch[i][(i + 2) % 3]);
      shears_ = shears_ || slant > share_tolerance * glm::length(scale);
    }
    const Vec3 pivot = frame_.pivot.value_or(Vec3(0));
    return {without_noise(placement(pivot) - pivot), glm::transpose(axes) * rotation * axes,
            without_noise(scale)};
  }

  /// A full turn between two keys ends where it began, so places on the way count too.
  double range_of_moves(std::span<const double> times) {
    Bounds range;
    for (std::size_t i = 1; i < times.size(); ++i) {
      for (const double share : {0.0, 0.3137, 0.7071, 1.0})
        range.add(at(std::lerp(times[i - 1], times[i], share)).move);
    }
    return std::max(glm::length(range.size()), 1e-4);
  }

  Track<Vec3> track_of(TrackFitter<Vec3> fitter, std::span<const double> times,
                       const Vec3& at_rest) const {
    if (shears_) return {};
    fitter.halvings = unlimited_halvings;
    Track<Vec3> track = fitter.fitted(times);
    if (track.size() == 1 && track[0].value == at_rest) return {};
    return track;
  }

  const Lineage& lineage_;
  const Rig& frame_;
  ClipId id_;
  const Clip& clip_;
  const Progress* progress_;
  bool shears_ = false;
};

/// The child's rig with all of the lineage's motion. Nothing if keys cannot hold that.
std::optional<Rig> combined_rig(const Lineage& lineage, std::span<const Clip> clips,
                                const Progress* progress) {
  Rig rig = *lineage[0];
  // A child that never turns by itself can turn about its ancestor's pivot, with the same keys.
  const auto turning =
      std::ranges::find_if(lineage, [](const Rig* one) { return uses_pivot(*one); });
  if (turning != lineage.end())
    std::tie(rig.pivot, rig.axes) = std::tie((*turning)->pivot, (*turning)->axes);
  for (const ClipId clip : IdRange<ClipId>(clips.size())) {
    Lineage keyed = lineage;
    std::erase_if(keyed, [&](const Rig* one) { return !one->motion_in(clip).carries(); });
    if (keyed.empty()) continue;
    std::optional<Motion> motion = keyed[0]->motion_in(clip);
    const bool serves = (motion->turn.empty() && motion->scale.empty()) ||
                        (keyed[0]->pivot == rig.pivot && keyed[0]->axes == rig.axes);
    if (keyed.size() > 1 || !serves)
      motion = CombinedMotion(keyed, rig, clip, clips[clip], progress).fitted();
    if (!motion) return std::nullopt;
    Motion& own = rig.motions[clip];
    std::tie(own.move, own.turn, own.scale) = std::tie(motion->move, motion->turn, motion->scale);
    if (rig.motions[clip].empty()) rig.motions.erase(clip);
  }
  return rig;
}

class Reparenter {
 public:
  Reparenter(Scene& scene, std::span<const ObjectId> leaving, const Progress* progress)
      : scene_(scene),
        old_(scene),
        leaves_(ops::marks_of(old_.objects.size(), leaving)),
        progress_(progress) {}

  std::vector<ObjectId> hand_down() && {
    for (const ObjectId id : old_.object_ids()) {
      if (leaves_[id] || !is_leaving(parent_of(id))) continue;
      Lineage lineage{&old_.objects[id].rig};
      const ObjectId carrier = skip_still(parent_of(id));
      ObjectId heir = carrier;
      for (; is_leaving(heir); heir = skip_still(parent_of(heir)))
        lineage.push_back(&old_.objects[heir].rig);
      std::optional<Rig> rig = combined_rig(lineage, old_.clips, progress_);
      const ObjectId parent = rig ? heir : stand_in_for(carrier);
      if (rig) scene_.objects[id].rig = std::move(*rig);
      scene_.objects[id].rig.parent = parent;
    }
    return std::move(replaced_);
  }

 private:
  bool is_leaving(ObjectId id) const { return id.valid() && leaves_[id]; }
  ObjectId parent_of(ObjectId id) const { return old_.objects[id].rig.parent; }

  /// From `id` upward, the first that stays or has keys. It remembers, as lines may be long.
  ObjectId skip_still(ObjectId id) {
    std::vector<ObjectId> passed;
    for (; is_leaving(id) && !has_carrying_keys(old_.objects[id].rig);
         id = beyond_.contains(id) ? beyond_[id] : parent_of(id))
      passed.push_back(id);
    for (const ObjectId one : passed) beyond_[one] = id;
    return id;
  }

  /// With stand-ins for the leaving ancestors above it too.
  ObjectId stand_in_for(ObjectId carrier) {
    const std::size_t first = replaced_.size();
    for (ObjectId id = carrier; is_leaving(id) && !stand_ins_.contains(id);
         id = skip_still(parent_of(id))) {
      stand_ins_[id] = ObjectId(old_.objects.size() + replaced_.size());
      replaced_.push_back(id);
    }
    for (const ObjectId id : std::span(replaced_).subspan(first)) {
      Object stand_in{.name = old_.objects[id].name, .rig = old_.objects[id].rig};
      const ObjectId above = skip_still(parent_of(id));
      stand_in.rig.mirror_joints.clear();
      stand_in.rig.parent = is_leaving(above) ? stand_ins_.at(above) : above;
      for (auto& [clip, motion] : stand_in.rig.motions) motion.shape = {};
      drop_unused_animation(stand_in);
      scene_.objects.push_back(std::move(stand_in));
    }
    return stand_ins_.at(carrier);
  }

  Scene& scene_;
  const Scene old_;
  ops::Marks leaves_;
  const Progress* progress_;
  std::map<ObjectId, ObjectId> beyond_;
  std::map<ObjectId, ObjectId> stand_ins_;
  std::vector<ObjectId> replaced_;
};

}  // namespace

std::vector<ObjectId> hand_down_motion(Scene& scene, std::span<const ObjectId> leaving,
                                       const Progress* progress) {
  return Reparenter(scene, leaving, progress).hand_down();
}

}  // namespace ved::edits
