#pragma once

#include "ops/solid/boolean/arrangement.hpp"
#include "ved/ops/boolean.hpp"

namespace ved::ops {

enum class Classification : char { dropped, kept, flipped };

/// Which way the faces of the result look: away from what it encloses, or into it as a room's do.
enum class Facing { outward, inward };

/// What becomes of each cell: it stays if the result lies on just one side of it.
std::vector<Classification> classify_cells(const Arrangement& arrangement, Boolean operation,
                                           Facing facing, Progress* progress);

}  // namespace ved::ops
