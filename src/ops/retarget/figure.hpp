#pragma once

#include "ops/retarget/limbs.hpp"

namespace ved::ops::retarget {

inline constexpr std::size_t limb_count = 4;
inline constexpr std::size_t first_arm = 2;

/// A skeleton whose parts are known. In its own axes it faces +z, and its left is +x.
struct Figure {
  Skeleton skeleton;
  bool is_quadruped = false;

  /// The left leg, the right one, and then the arms or the front legs.
  std::array<Limb, limb_count> limbs;
  Chain spine;  ///< From the bone that carries all limbs to the one that carries the arms.
  BoneId pelvis;
  Chain neck;  ///< It ends with the head.
  Chain tail;
  std::vector<FleshPoint> trunk;  ///< Of the spine and the head. Never empty.

  std::size_t leg_count() const { return is_quadruped ? limb_count : first_arm; }
  std::span<const Limb> legs() const { return std::span(limbs).first(leg_count()); }

  // These are means over the legs.
  double leg_length() const;
  double ground() const;
  Vec3 hips() const;
  Vec3 hips(std::span<const Affine> placements) const;
};

/// For each bone of a figure, where a clip has carried it, in the figure's axes.
using Placements = std::vector<Affine>;
Placements placements_in(const Scene& scene, const Figure& figure, const Moment& moment);

std::optional<Figure> find_figure(const Scene& scene, ObjectId preferred, const Progress* progress);

/// For the document. Throws an Error that says how to get one.
Figure required_figure(const Scene& scene, ObjectId preferred, const Progress* progress);

}  // namespace ved::ops::retarget
