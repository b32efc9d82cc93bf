#pragma once

#include "ved/base/progress.hpp"
#include "ved/model/scene.hpp"

namespace ved::ops {

/// For each palette entry, the one that would stand for it if at most `limit` were left in use.
/// Those are the ones that change the model's looks least, weighed by the area that each covers
/// and by how it stands out from its neighbors.
std::vector<ColorIndex> reduced_colors(const Scene& scene, std::size_t limit,
                                       Progress* progress = nullptr);

}  // namespace ved::ops
