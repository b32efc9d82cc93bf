#pragma once

#include "ops/solid/boolean/classification.hpp"
#include "ops/solid/remesh/remesher.hpp"
#include "ved/ops/boolean.hpp"

namespace ved::ops {

/// Tells a remesher over the operands' mesh what goes, and what is left of the polygons that were
/// touched.
void assemble(const Arrangement& arrangement, Boolean operation, Facing facing, Remesher& remesher,
              Progress* progress);

}  // namespace ved::ops
