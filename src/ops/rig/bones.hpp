#pragma once

#include <map>

#include "ops/rig/figure.hpp"
#include "ved/ops/rigging.hpp"

namespace ved::ops::rigging {

/// From a joint to one of its children, or from a last joint to the end of its limb.
struct Bone {
  JointId joint;  ///< The one that moves it.
  JointId child;
  Vec3 from{0};
  Vec3 to{0};
  double radius = 0;      ///< Of the limb around it.
  double end_radius = 0;  ///< That of the next bone, if it is less.

  /// The pieces that it runs through, or on, each with that share of its length.
  std::map<PieceId, double> holders;

  double length() const { return glm::distance(from, to); }
  double held_by(PieceId piece) const { return holders.contains(piece) ? holders.at(piece) : 0; }

  /// The square of a distance that favors thick bones, and the side of a bone over its ends.
  double remoteness(const Vec3& point) const;
};

/// At least one, in the order of their joints.
std::vector<Bone> bones_of(const Figure& figure, const Skeleton& skeleton,
                           const Progress* progress);

}  // namespace ved::ops::rigging
