#pragma once

#include <span>

#include "target/starter/starter_model.hpp"

namespace ved {

/// Sorting by mean depth puts an eye now over its face and now under it. This finds the small
/// polygons that lie close over large ones in all poses, and moves them after those. Following the
/// pairs in their order settles each polygon before any that covers it.
std::vector<StarterCover> order_for_sorting(std::span<StarterPolygon> polygons,
                                            std::span<const std::vector<Vec3>> poses,
                                            const Progress* progress);

}  // namespace ved
