#pragma once

#include "ops/rig/limb_axis.hpp"

namespace ved::ops::rigging {

/// What stands on the ground in this half, from the largest to the smallest. What lies on the
/// plane of symmetry, as a tail does, counts for less.
std::vector<Bounds> feet_of(const Body& body);

/// A leg's cross-section at one height.
struct LegSlice {
  Vec3 middle{0};
  Bounds box;
  bool is_gap = false;  ///< Nothing is there, so it repeats the slice below.

  double radius() const { return (std::min(box.size().x, box.size().z) + 1) / 2; }
};

/// Follows a leg up from its foot. It has a slice for each layer of cells, but those above the
/// place where it joins the trunk mean nothing.
std::vector<LegSlice> leg_slices(const Body& body, const Bounds& foot);

/// The lowest layer from which the trunk lies beside the leg.
std::optional<int> layer_of_trunk(const Body& body, std::span<const LegSlice> slices);

/// The height of the hip, if the leg is a piece of its own that ends near `usual`.
std::optional<double> top_of_leg(const Body& body, const LegSlice& thigh, double usual);

/// Hip, knee, ankle and toe.
using LimbJoints = std::array<Vec3, 4>;

/// `slices` end below the trunk. With `has_hock`, a backward bend above the foot is the ankle.
LimbJoints leg_joints(const Body& body, std::span<const LegSlice> slices, double hip_height,
                      bool has_hock);

}  // namespace ved::ops::rigging
