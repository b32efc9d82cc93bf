#pragma once

#include "ved/ops/elements.hpp"

namespace ved::ops {

/// A connected part of a flat region's border: an outline, or the rim of a hole.
using Ring = Id<struct RingTag>;

/// A way across the region from one ring to another, which crosses no other such way.
struct BridgeCandidate {
  std::array<Ring, 2> rings;
  std::array<DotId, 2> dots;
  double length = 0;
};

/// Marks the candidates along which to cut the region, so that each hole is reached at two dots.
/// `outlines` marks the rings that are no holes.
Marks choose_bridges(std::span<const BridgeCandidate> candidates, Marks outlines);

}  // namespace ved::ops
