#pragma once

#include "ved/ops/elements.hpp"

namespace ved::ops {

struct Path {
  Dots dots;  ///< In order. A closed path does not repeat its first one.
  bool closed = false;
};

/// Throws an Error unless the edges make one path.
Path path_along(const Mesh& mesh, const Edges& edges);

}  // namespace ved::ops
