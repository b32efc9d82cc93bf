#pragma once

#include "ops/solid/boolean/fates.hpp"
#include "ops/solid/patchwork/patchwork.hpp"
#include "ved/ops/boolean.hpp"

namespace ved::ops {

/// Tells a patchwork over the operands' mesh what goes, and what is left of the polygons that were
/// touched.
void assemble(const Arrangement& arrangement, Boolean operation, Facing facing,
              Patchwork& patchwork, Progress* progress);

}  // namespace ved::ops
