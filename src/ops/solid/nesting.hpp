#pragma once

#include "ved/ops/elements.hpp"

namespace ved::ops {

using ShellId = Id<struct ShellTag>;

/// For each of some closed shells, the smallest other one that it lies inside. Not valid if none.
/// Shells without faces take no part.
std::vector<ShellId> enclosing_shells(const Mesh& mesh, const std::vector<Polygons>& shells,
                                      const Progress* progress = nullptr);

}  // namespace ved::ops
