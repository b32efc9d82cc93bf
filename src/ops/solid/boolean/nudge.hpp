#pragma once

#include "ops/solid/boolean/operands.hpp"
#include "ved/ops/boolean.hpp"

namespace ved::ops {

/// Triangles of an earlier and a later shell that lie in one plane, exactly or but for rounding.
struct FlushPair {
  TriangleId earlier;
  TriangleId later;
  bool exact = false;
};

enum class ExactPairs { stay, move };

/// Coordinates cannot put two sloping faces exactly in one plane, and an exact cut would leave a
/// film between them. This moves the later one's lattice points a few steps to the side on which
/// none is left. The stored dots stay. False if no pair needs it.
bool nudge_apart(Operands& operands, std::span<const FlushPair> pairs, Boolean operation,
                 ExactPairs exact_pairs);

}  // namespace ved::ops
