#pragma once

#include "ved/ops/modeling.hpp"

namespace ved::ops {

/// Extrudes all faces along their normals. Every corner is lifted, even if that folds its face.
/// Returns the lifted faces.
Polygons extrude_unchecked(Mesh& faces, double distance, Progress* progress);

}  // namespace ved::ops
