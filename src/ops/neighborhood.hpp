#pragma once

#include <functional>

#include "ved/ops/elements.hpp"

namespace ved::ops {

/// The polygons with their dots, both in their order, at a cost that does not follow the mesh's
/// size.
Mesh copy_of(const Mesh& mesh, const Polygons& polygons);

/// The faces whose boxes meet this one.
Polygons faces_near(const Mesh& mesh, const Bounds& box);

/// Changes a mesh at some of its faces, knowing only of them and of the polygons at their dots.
using LocalEdit = std::function<Renumbering(Mesh& mesh, const Polygons& faces)>;

/// Gives the same result as `edit(mesh, faces)`. For a few faces of a large mesh, it edits a copy
/// of their neighborhood, and writes back only that. Returns the faces' new numbers.
Polygons edit_locally(Mesh& mesh, const Polygons& faces, const LocalEdit& edit);

}  // namespace ved::ops
