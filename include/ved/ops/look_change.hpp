#pragma once

#include <string>

#include "ved/base/progress.hpp"
#include "ved/model/scene.hpp"

namespace ved::ops {

/// How different two scenes look at rest, from all sides. It is the root mean square of the
/// distance in Oklab over the pixels that either covers, so white for black everywhere is about 1.
double look_change(const Scene& before, const Scene& after, const Progress* progress = nullptr);

/// What to tell the user of a reduction: the objects that lost pieces or all their faces, and the
/// `look_change`. `lost_pieces` has a count for each object.
std::vector<std::string> reduction_notes(const Scene& before, const Scene& after,
                                         std::span<const std::size_t> lost_pieces,
                                         const Progress* progress = nullptr);

}  // namespace ved::ops
