#pragma once

#include "ops/solid/boolean/shell_trees.hpp"
#include "ved/ops/boolean.hpp"

namespace ved::ops {

/// How a boolean treats the shells that it keeps: the first operand's, or in a union everyone's.
struct ShellPlan {
  /// By shell. No other operand meets it or lies inside it, so it stays or goes as a whole.
  Marks untouched;
  /// By shell. Those that would spoil each other in one pass are in different ones.
  std::vector<std::uint32_t> passes;
  std::uint32_t pass_count = 1;
  bool faces_inward = false;  ///< In a single pass: what is cut is a room, and must stay one.
  bool moves_apart = false;   ///< Shapes part two operands that touch at rest.
};

ShellPlan plan_shells(const Operands& operands, const ShellTrees& trees, Boolean operation,
                      const Progress* progress);

}  // namespace ved::ops
