#pragma once

#include "ops/tidy/reduce/polyhedron.hpp"

namespace ved::ops::reduction {

/// Fills in the shape's carriers: for the rest pose, and for a few moments of the scene's clips.
/// `parts` are those that it was made from.
void add_poses(Polyhedron& shape, std::span<const Decimated> parts, const Scene& scene,
               const Progress* progress);

/// A foot or a hand is small, but a figure is not itself without it. So what a joint with a small
/// share of a skin carries counts more.
void stress_limbs(Polyhedron& shape, std::span<const Decimated> parts);

}  // namespace ved::ops::reduction
