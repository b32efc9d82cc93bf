#pragma once

#include "ved/ops/decimate.hpp"

namespace ved::ops::reduction {

/// Whether faces with these area vectors nearly all point along the axes.
bool are_blocky(std::span<const Vec3> areas);

/// Reduces `parts` so that they look like `original`, which are the same parts, maybe with more
/// faces. If it runs out of moves, it stops above the budget. It takes a millisecond or so for
/// each face.
void reduce_by_pictures(std::vector<Decimated>& parts, std::span<const Decimated> original,
                        const Scene& scene, const PolygonBudget& budget, Progress* progress);

/// Wherever `original` is symmetric, gives `parts` the mirror image of one half in place of the
/// other. That may add faces along the seam. Returns false, and changes nothing, if it is nowhere.
bool restore_symmetry(std::vector<Decimated>& parts, std::span<const Decimated> original,
                      const Palette& palette, Progress* progress);

}  // namespace ved::ops::reduction
