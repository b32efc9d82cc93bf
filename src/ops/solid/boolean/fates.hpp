#pragma once

#include "ops/solid/boolean/arrangement.hpp"
#include "ved/ops/boolean.hpp"

namespace ved::ops {

enum class Fate : char { dropped, kept, flipped };

/// What becomes of each cell: it stays if the result lies on just one side of it.
std::vector<Fate> fates_of(const Arrangement& arrangement, Boolean operation, Progress* progress);

}  // namespace ved::ops
