#pragma once

#include <array>
#include <vector>

#include "ops/retarget/skeleton.hpp"

namespace ved::ops::retarget {

/// A line of bones, each the parent of the next.
using Chain = std::vector<BoneId>;

/// From a bone on to the farthest of its ends.
Chain longest_chain(const Skeleton& skeleton, BoneId first);

/// Chains that mirror each other, the left one first.
struct ChainPair {
  std::array<Chain, 2> chains;
  Vec3 root{0};  ///< Of the left one, as are the rest.
  Bounds extent;
  double length = 0;
  bool is_called_leg = false;
  bool is_called_arm = false;
};

/// Also hangs loose feet from their legs, and all other loose bones from the trunk.
std::vector<ChainPair> find_chain_pairs(Skeleton& skeleton);

/// An arm or a leg. One without a lower bone is stiff, and one without an upper bone is missing.
struct Limb {
  BoneId collar;
  BoneId upper;
  BoneId lower;
  BoneId end;  ///< The hand or the foot.
  BoneId toe;

  Vec3 root{0};    ///< The shoulder or the hip.
  Vec3 middle{0};  ///< The elbow or the knee.
  Vec3 wrist{0};   ///< Or the ankle.

  std::vector<FleshPoint> sole;  ///< Of a leg, and then never empty.
  Bounds sole_bounds;

  bool exists() const { return upper.valid(); }
  double length() const { return glm::distance(root, middle) + glm::distance(middle, wrist); }
  double ground() const { return sole_bounds.min.y; }

  /// What carries the wrist.
  BoneId last_long_bone() const { return lower.valid() ? lower : upper; }
};

Limb arm_of(const Skeleton& skeleton, const Chain& chain);
Limb leg_of(const Skeleton& skeleton, const Chain& chain);

}  // namespace ved::ops::retarget
