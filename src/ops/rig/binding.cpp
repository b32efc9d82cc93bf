// Each piece is bound in one of three ways. If a joint lies within it, and it has the dots to bend
// there, it bends. Otherwise it is rigid: it follows the bone that runs through it, or, if there is
// none, whatever it touches.
#include "ops/rig/binding.hpp"

#include <algorithm>

#include "ops/rig/attaching.hpp"
#include "ops/rig/bending.hpp"

namespace ved::ops::rigging {
namespace {

class Binder {
 public:
  Binder(const Figure& figure, const Skeleton& skeleton, std::span<const Bone> bones)
      : figure_(figure),
        skeleton_(skeleton),
        bones_(bones),
        child_counts_(skeleton.size()),
        held_bones_(figure.pieces.size()),
        weights_(figure.points.size()) {
    for (const SkeletonJoint& joint : skeleton) {
      if (joint.parent.valid()) ++child_counts_[joint.parent];
    }
    for (const Bone& bone : bones) {
      for (const auto& [piece, share] : bone.holders) {
        if (share >= 0.3) held_bones_[piece].push_back(&bone);
      }
    }
  }

  std::vector<SkinWeights> bind(Progress* progress) && {
    std::map<PieceId, JointId> rigid;
    bool has_any = false;
    for (const PieceId id : watched(IdRange<PieceId>(figure_.pieces.size()), progress, 0, 0.8)) {
      if (held_bones_[id].empty()) continue;
      has_any = true;
      if (can_bend(id) || figure_.pieces.size() == 1) {
        bend_piece(figure_, id, skeleton_, bones_, weights_, progress);
        if (const JointId joint = overwhelming_joint(id); joint.valid()) rigid[id] = joint;
      } else {
        rigid[id] = carrier_of(id);
      }
    }
    const std::vector<JointId> stand_ins = stand_ins_for(rigid);
    for (const auto& [id, joint] : rigid) make_rigid(figure_.pieces[id], stand_ins[joint]);
    if (has_any) {
      attach_loose_pieces(figure_, weights_, progress);
      keep_props_whole();
    } else {
      for (const Piece& piece : watched(figure_.pieces, progress))
        make_rigid(piece, nearest_joint(piece.centroid));
    }
    return std::move(weights_);
  }

 private:
  JointId nearest_joint(const Vec3& point) const {
    return std::ranges::min_element(bones_, {},
                                    [&](const Bone& bone) { return bone.remoteness(point); })
        ->joint;
  }

  void make_rigid(const Piece& piece, JointId joint) {
    const SkinWeights rigid = SkinWeights::rigid(skeleton_[joint].object);
    for (const PointId point : piece.points) weights_[point] = rigid;
  }

  /// A box or a plain cylinder has dots only at its ends, and could only shear.
  bool has_dots_between_ends(const Piece& piece, const Vec3& axis) const {
    const auto level = [&](PointId point) {
      return glm::dot(figure_.points[point] - piece.centroid, axis);
    };
    const double low = level(*std::ranges::min_element(piece.points, {}, level));
    const double high = level(*std::ranges::max_element(piece.points, {}, level));
    const double margin = 0.2 * (high - low);
    return std::ranges::any_of(piece.points, [&](PointId point) {
      return level(point) > low + margin && level(point) < high - margin;
    });
  }

  bool can_bend(PieceId id) const {
    const Piece& piece = figure_.pieces[id];
    if (piece.is_closed && piece.points.size() <= 8) return false;
    const auto held = [&](const Bone* bone) { return (bone->to - bone->from) * bone->held_by(id); };
    return std::ranges::any_of(held_bones_[id], [&](const Bone* first) {
      const Bone* straightest = nullptr;
      const auto straightness = [&](const Bone* next) {
        return glm::dot(held(first), unit_or_zero(held(next)));
      };
      for (const Bone* next : held_bones_[id]) {
        if (next->joint == first->child &&
            (straightest == nullptr || straightness(next) > straightness(straightest)))
          straightest = next;
      }
      if (straightest == nullptr) return false;
      // The longer bone has the say about the direction.
      const auto stressed = [](const Vec3& way) { return way * glm::dot(way, way); };
      return has_dots_between_ends(piece, stressed(held(first)) + stressed(held(straightest)));
    });
  }

  /// For a head with a bit of neck: the joint that has nearly all of the piece, if none follows.
  JointId overwhelming_joint(PieceId id) const {
    if (figure_.pieces.size() == 1) return {};
    const Piece& piece = figure_.pieces[id];
    const JointId last = held_bones_[id].back()->joint;
    double area = 0;
    for (const PointId point : piece.points)
      area += figure_.areas[point] * weights_[point].share_of(skeleton_[last].object);
    return area >= 0.75 * piece.area ? last : JointId();
  }

  /// The first of the joints that have much of their bones in a rigid piece. A trunk passes the
  /// root over, so that it can lean without the legs.
  JointId carrier_of(PieceId id) const {
    const auto held = [&](const Bone* bone) {
      return bone->length() * bone->held_by(id) / (child_counts_[bone->joint] > 1 ? 2 : 1);
    };
    const double most = held(std::ranges::max(held_bones_[id], {}, held));
    JointId carrier;
    for (const Bone* bone : held_bones_[id]) {
      if (held(bone) < 0.5 * most) continue;
      const bool is_at_hub =
          carrier.valid() && !skeleton_[carrier].parent.valid() && child_counts_[carrier] > 1;
      if (!carrier.valid() || is_at_hub) carrier = bone->joint;
    }
    return carrier;
  }

  /// If one rigid piece is a whole arm, the hand must ignore the elbow too, or it would come off.
  /// So each joint has a stand-in, which is usually itself.
  std::vector<JointId> stand_ins_for(const std::map<PieceId, JointId>& rigid) const {
    std::vector<char> is_stiff(skeleton_.size());
    std::vector<char> is_in_use(skeleton_.size());
    for (const auto& [piece, joint] : rigid) {
      is_in_use[joint] = 1;
      for (const Bone* bone : held_bones_[piece]) {
        if (skeleton_[bone->joint].parent == joint && bone->held_by(piece) > 0.6 &&
            child_counts_[joint] == 1)
          is_stiff[bone->joint] = 1;
      }
    }
    for (const PieceId id : IdRange<PieceId>(held_bones_.size())) {
      if (rigid.contains(id)) continue;
      for (const Bone* bone : held_bones_[id]) is_in_use[bone->joint] = 1;
    }
    std::vector<JointId> stand_ins;
    for (const JointId id : IdRange<JointId>(skeleton_.size())) {
      const JointId parent = skeleton_[id].parent;
      const bool follows_parent = parent.valid() && child_counts_[id] <= 1 &&
                                  ((is_stiff[id] && !is_in_use[id]) || stand_ins[parent] != parent);
      stand_ins.push_back(follows_parent ? stand_ins[parent] : id);
    }
    return stand_ins;
  }

  /// The spikes of a shield go with its plate, whatever they touch.
  void keep_props_whole() {
    std::vector<const Piece*> largest(figure_.points_of_parts.size());
    for (const Piece& piece : figure_.pieces) {
      const Piece*& most = largest[piece.part];
      if (most == nullptr || piece.area > most->area) most = &piece;
    }
    std::vector<char> is_rigid;
    is_rigid.reserve(largest.size());
    for (const Piece* piece : largest) {
      const auto is_alike = [&](PointId point) {
        return weights_[point] == weights_[piece->points[0]];
      };
      is_rigid.push_back(piece != nullptr && std::ranges::all_of(piece->points, is_alike) ? 1 : 0);
    }
    // A part in which several pieces have bones is a body.
    std::vector<int> holders(largest.size());
    for (const PieceId id : IdRange<PieceId>(held_bones_.size()))
      holders[figure_.pieces[id].part] += held_bones_[id].empty() ? 0 : 1;
    for (const Piece& piece : figure_.pieces) {
      const Piece& plate = *largest[piece.part];
      if (!is_rigid[piece.part] || holders[piece.part] > 1 || !overlap(piece.box, plate.box))
        continue;
      for (const PointId point : piece.points) weights_[point] = weights_[plate.points[0]];
    }
  }

  const Figure& figure_;
  const Skeleton& skeleton_;
  std::span<const Bone> bones_;
  std::vector<int> child_counts_;
  std::vector<std::vector<const Bone*>> held_bones_;  ///< For each piece, parents first.
  std::vector<SkinWeights> weights_;
};

}  // namespace

std::vector<SkinWeights> point_weights(const Figure& figure, const Skeleton& skeleton,
                                       std::span<const Bone> bones, Progress* progress) {
  return Binder(figure, skeleton, bones).bind(progress);
}

}  // namespace ved::ops::rigging
