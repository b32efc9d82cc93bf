#pragma once

#include "ops/random_solids.hpp"
#include "ved/ops/boolean.hpp"

namespace ved::test {

/// A union, difference or intersection of two random shapes, of which something is left.
inline Mesh random_cut(SolidDice& dice) {
  for (;;) {
    const std::array operands{dice.roll(), dice.roll()};
    Mesh mesh = ops::combine(operands, static_cast<ops::Boolean>(dice.below(3))).mesh;
    if (mesh.polygon_count() > 0) return mesh;
  }
}

}  // namespace ved::test
