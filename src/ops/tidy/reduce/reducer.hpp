#pragma once

#include "ved/ops/decimate.hpp"

namespace ved::ops::reduction {

/// Reduces `parts` so that they look like `original`, which are the same parts, maybe with more
/// faces. If it runs out of moves, it stops above the budget. It takes a millisecond or so for
/// each face.
void reduce_by_pictures(std::vector<Decimated>& parts, std::span<const Decimated> original,
                        const Scene& scene, const PolygonBudget& budget, Progress* progress);

}  // namespace ved::ops::reduction
