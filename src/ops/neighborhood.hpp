#pragma once

#include <functional>

#include "ved/ops/elements.hpp"

namespace ved::ops {

/// The faces whose boxes meet this one.
Polygons faces_near(const Mesh& mesh, const Bounds& box);

/// Changes a mesh at some of its faces, knowing only of them and of the polygons at their dots.
using LocalEdit = std::function<Renumbering(Mesh& mesh, const Polygons& faces)>;

/// Gives the same result as `edit(mesh, faces)`. For a few faces of a large mesh, it edits a copy
/// of their neighborhood, and writes back only that. Returns the faces' new numbers.
Polygons edit_locally(Mesh& mesh, const Polygons& faces, const LocalEdit& edit);

/// The same for a tool that splits the faces, and so changes the outlines around them too. It
/// returns the polygons that the tool does, by their numbers in the whole mesh.
using LocalSplit = std::function<Polygons(Mesh& mesh, const Polygons& faces)>;
Polygons split_locally(Mesh& mesh, const Polygons& faces, const LocalSplit& split);

/// Gives each of the sorted polygons a new outline, of any length. Further outlines are appended,
/// and the caller must add their styles.
void replace_outlines(Mesh& mesh, const Polygons& polygons, std::span<const Dots> outlines);

}  // namespace ved::ops
