#include "ops/retarget/limbs.hpp"

#include <algorithm>

// A chain may begin with a collar bone, end in fingers, and have bones between that only twist.
// Where names do not tell, the elbow or knee is the joint between the two longest bones.

namespace ved::ops::retarget {
namespace {

std::optional<std::size_t> first_called(const Skeleton& skeleton, const Chain& chain,
                                        std::size_t from,
                                        std::initializer_list<std::string_view> terms) {
  for (std::size_t i = from; i < chain.size(); ++i) {
    if (skeleton[chain[i]].name.says(terms)) return i;
  }
  return std::nullopt;
}

/// `tip` is where the last bone ends.
Limb limb_of(const Skeleton& skeleton, const Chain& chain, const Vec3& tip) {
  const auto bone = [&](std::size_t i) { return i < chain.size() ? chain[i] : BoneId(); };
  const auto place = [&](std::size_t i) { return i < chain.size() ? skeleton[chain[i]].at : tip; };
  const auto upper =
      first_called(skeleton, chain, 0, {"upperarm", "uparm", "thigh", "upperleg", "upleg"});
  const std::size_t first = upper.value_or(0);
  const auto lower =
      first_called(skeleton, chain, first + 1,
                   {"forearm", "lowerarm", "elbow", "shin", "calf", "knee", "lowerleg", "lowleg"});
  const auto end = first_called(skeleton, chain, lower.value_or(first) + 1,
                                {"hand", "wrist", "palm", "foot", "ankle", "paw"});

  std::array joints{first, chain.size(), end.value_or(first + 1)};
  double best = 0;
  for (std::size_t middle = first + 1; middle < end.value_or(chain.size()); ++middle) {
    const std::array tried{upper.value_or(middle - 1), middle, end.value_or(middle + 1)};
    const double above = glm::distance(place(tried[0]), place(middle));
    const double below = glm::distance(place(middle), place(tried[2]));
    const bool can_bend = lower ? middle == *lower : below > 0.4 * above && above > 0.3 * below;
    if (can_bend && above * below > best) std::tie(joints, best) = std::pair(tried, above * below);
  }
  const Vec3 root = place(joints[0]);
  const Vec3 wrist = place(joints[2]);
  return {.collar = joints[0] > 0 ? chain[joints[0] - 1] : BoneId(),
          .upper = chain[joints[0]],
          .lower = bone(joints[1]),
          .end = bone(joints[2]),
          .toe = bone(joints[2] + 1),
          .root = root,
          .middle = best > 0 ? place(joints[1]) : (root + wrist) / 2.0,
          .wrist = wrist};
}

/// Without a model, a foot is as long as its joints say, and stands on the lowest of them.
std::vector<FleshPoint> sole_of_joints(const Skeleton& skeleton, const Limb& leg) {
  const BoneId foot = leg.end.valid() ? leg.end : leg.last_long_bone();
  const double ground = std::min(skeleton.extent(foot).min.y, leg.wrist.y);
  const auto point = [&](const Vec3& above, BoneId bone) {
    return FleshPoint{.at = {above.x, ground, above.z}, .shares = {{bone}}};
  };
  std::vector<FleshPoint> sole{point(leg.wrist, foot)};
  for (const BoneId id : skeleton.subtree(foot)) {
    if (skeleton[id].children.empty()) sole.push_back(point(skeleton[id].tip(), id));
  }
  return sole;
}

}  // namespace

Limb arm_of(const Skeleton& skeleton, const Chain& chain) {
  return limb_of(skeleton, chain, skeleton[chain.back()].tip());
}

Limb leg_of(const Skeleton& skeleton, const Chain& chain) {
  // A last piece that includes the foot is lopsided, but stands upright.
  const Bone& last = skeleton[chain.back()];
  const Vec3 below(last.at.x, skeleton.extent(chain.back()).min.y, last.at.z);
  const bool marks_ankle = last.marked_end && (chain.size() > 1 || last.flesh.empty());
  Limb leg = limb_of(skeleton, chain, marks_ankle ? last.tip() : below);
  for (const BoneId id : skeleton.subtree(leg.upper)) {
    for (const FleshPoint& point : skeleton[id].flesh) {
      if (point.at.y < leg.wrist.y + 0.15 * leg.length()) leg.sole.push_back(point);
    }
  }
  if (leg.sole.empty()) leg.sole = sole_of_joints(skeleton, leg);
  for (const FleshPoint& point : leg.sole) leg.sole_bounds.add(point.at);
  return leg;
}

}  // namespace ved::ops::retarget
