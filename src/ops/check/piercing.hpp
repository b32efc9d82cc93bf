#pragma once

#include "ved/base/progress.hpp"
#include "ved/ops/elements.hpp"

namespace ved::ops {

/// The faces that pass through another. Touching is not enough. Among many thousands of long faces
/// that all crowd one place, the search ends early, and finds only some.
Polygons piercing_faces(const Mesh& mesh, Progress* progress);

}  // namespace ved::ops
