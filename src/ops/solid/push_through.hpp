#pragma once

#include <functional>

#include "ved/ops/modeling.hpp"

namespace ved::ops {

/// Turns lone patches into the solids that they sweep, and returns the faces that moved.
using PatchSweep = std::function<Polygons(Mesh&)>;

/// If pushing faces into their solid would reach its other faces, this takes away what they sweep
/// instead. It returns what is left of the moved faces, or else the new walls. Otherwise it returns
/// nothing, and changes nothing.
std::optional<Polygons> push_through(Mesh& mesh, const Polygons& faces, const Extrusion& how,
                                     const PatchSweep& sweep, Progress* progress);

}  // namespace ved::ops
