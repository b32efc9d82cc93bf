#pragma once

#include <functional>

#include "ved/base/progress.hpp"
#include "ved/ops/elements.hpp"

namespace ved::ops {

/// The faces that pass through another. Touching is not enough. Among many thousands of long faces
/// that all crowd one place, the search ends early, and finds only some.
Polygons piercing_faces(const Mesh& mesh, Progress* progress);

/// The same search for pairs of such faces, among those that `matter`. Each face that passes
/// through another is in at least one pair.
using FacePair = std::pair<PolygonId, PolygonId>;
std::vector<FacePair> piercing_pairs(const Mesh& mesh, const std::function<bool(FacePair)>& matter,
                                     Progress* progress);

}  // namespace ved::ops
