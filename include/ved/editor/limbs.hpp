#pragma once

#include <map>

#include "ved/editor/workspace.hpp"

namespace ved {

/// Two bones that bend at a knee or an elbow.
struct Limb {
  ObjectId upper;
  ObjectId lower;
  ObjectId end;  ///< The hand or foot. Not valid if the lower part is the last.
  bool is_leg = false;
  Vec3 knee_way{0};  ///< At rest, where the knee or elbow points when the limb bends.
};

/// For each object, whether it is a joint that only helped the author to animate, as the goal of a
/// knee does. No dots follow it, nor any joint above or below it.
std::vector<char> control_joints(const Scene& scene);

/// The active one, if several are selected. Not valid if none is.
ObjectId selected_joint(const Workspace& work);

/// What the joints or rigid parts of a figure are, as far as its shape tells. Names do not count.
class Limbs {
 public:
  explicit Limbs(const Scene& scene);

  /// The limb that bends when this part is pulled, if it is at the end of one.
  std::optional<Limb> ending_in(ObjectId part) const;

  /// Whether it is the hips, or has no parent to swing from.
  bool is_root(ObjectId part) const;

  /// The ends of the limbs that stand on the ground.
  std::vector<ObjectId> feet() const;

  /// Some skeletons hang their feet from the ground, and not from the shins. Each comes with its
  /// leg.
  std::map<ObjectId, Limb> loose_feet() const;

 private:
  Vec3 place(ObjectId part) const;
  double bone_length(ObjectId child) const;
  bool is_hub(ObjectId part) const;
  std::vector<ObjectId> line_through(ObjectId part) const;
  void find_way_of_bending(Limb& limb, ObjectId tip) const;

  Scene scene_;
  Bounds box_;
  std::vector<std::vector<ObjectId>> children_;
  std::vector<double> reaches_;  ///< The longest way from each part down through its descendants.
  std::vector<char> carries_dots_;
};

}  // namespace ved
