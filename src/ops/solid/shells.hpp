#pragma once

#include "ops/tidy/doubles.hpp"

namespace ved::ops {

/// What is wrong with the way that faces point. A shell is a set of one-sided faces joined by edges
/// that exactly two of them share.
struct Orientation {
  Polygons against_shell;  ///< Faces that disagree with the way their shell should face.
  Polygons inside_out;     ///< The faces of closed shells that all agree, and point into the solid.
};

Orientation orientation_of(const Mesh& mesh, const Doubles& doubles, const Polygons& polygons,
                           Progress* progress);

}  // namespace ved::ops
