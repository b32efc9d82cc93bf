#pragma once

#include "ops/retarget/figure.hpp"
#include "ved/geometry/turning.hpp"

namespace ved::ops::retarget {

inline constexpr Quat no_turn(1, 0, 0, 0);

/// The least turn that makes one direction another.
Quat shortest_arc(const Vec3& from, const Vec3& to);

/// Where a foot is to be.
struct Footing {
  Vec3 ankle{0};
  Vec3 knee_way{0};  ///< Where the knee points. If it is zero, the knee bends as it does at rest.
  double lift = 0;   ///< Of the sole's lowest point, above the ground.
  double grip = 1;   ///< How much `lift` overrules the height of `ankle`, from 0 to 1.
};

/// A figure in a pose. Turns are from the rest pose and in the figure's axes, whatever the parent
/// does. A bone that is given none follows its parent.
class Puppet {
 public:
  explicit Puppet(const Figure& figure);

  std::span<const Affine> placements() const { return placements_; }
  Quat turn_of(BoneId bone) const;
  bool is_turned(BoneId bone) const { return turns_[bone].has_value(); }
  double lift_of(const Limb& leg) const;

  /// Does nothing for a bone that is not valid.
  void turn(BoneId bone, const Quat& turn);

  /// Gives a chain a row of turns, which may be more or fewer than its bones.
  void turn_along(const Chain& chain, std::span<const Quat> turns);

  void move_by(const Vec3& shift);

  /// Bends the legs to bring the feet there, one footing for each leg. The body comes down by up to
  /// `room` if a foot could not reach the ground, and goes up if one would be under it.
  void stand(std::span<const Footing> footings, double room);

 private:
  void place(BoneId top);
  void aim(BoneId bone, const Vec3& at_rest, const Vec3& way);
  void reach_stiffly(const Limb& leg, Vec3 to_ankle);
  void reach(std::size_t leg_number, const Footing& footing);
  Vec3 own_knee_way(std::size_t leg_number, const Vec3& leg_way) const;
  double excess_height(std::span<const Footing> footings) const;

  const Figure* figure_;
  std::vector<std::optional<Quat>> turns_;
  std::vector<Vec3> shifts_;
  std::vector<Affine> placements_;
};

}  // namespace ved::ops::retarget
