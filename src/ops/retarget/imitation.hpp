#pragma once

#include "ops/retarget/puppet.hpp"

namespace ved::ops::retarget {

/// Gives one figure the poses of another of its kind.
class Imitation {
 public:
  /// In the source's clip, the ground is `floor` higher than in its rest pose.
  Imitation(const Figure& source, const Figure& target, double floor);

  /// The target's lengths for each of the source's.
  double scale() const { return scale_; }
  double source_lift(const Placements& pose, std::size_t leg) const;

  /// `nudges` move the feet, one for each leg.
  Puppet imitated(const Placements& pose, std::span<const Vec3> nudges) const;

 private:
  void turn_trunk(Puppet& puppet, const Placements& pose) const;
  void turn_limb(Puppet& puppet, const Placements& pose, std::size_t number) const;
  void place_hips(Puppet& puppet, const Placements& pose) const;
  double lay_down(Puppet& puppet, const Placements& pose) const;
  Footing footing(const Puppet& puppet, const Placements& pose, std::size_t number) const;
  void turn_namesakes(Puppet& puppet, const Placements& pose) const;

  const Figure& source_;
  const Figure& target_;
  double floor_;
  double scale_;
  std::vector<std::pair<BoneId, BoneId>> namesakes_;  ///< Target and source, parents first.
};

}  // namespace ved::ops::retarget
