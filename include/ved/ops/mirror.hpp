#pragma once

#include "ved/model/scene.hpp"
#include "ved/ops/elements.hpp"

namespace ved::ops {

enum class Half { positive, negative };

/// The side that the mesh reaches farther into. Positive on a tie.
Half larger_half(const Mesh& mesh, const Mirror& mirror);

/// True if the mesh has dots on both sides of the plane.
bool straddles(const Mesh& mesh, const Mirror& mirror);

/// Puts those of the dots that are within `distance` of the plane exactly on it.
void snap_to_mirror(Mesh& mesh, const Dots& dots, const Mirror& mirror, double distance);

/// Leaves what a live mirror needs: one half, without the faces that lie in the plane.
Renumbering keep_half(Mesh& mesh, const Mirror& mirror, Half half, Progress* progress = nullptr);

/// Where the elements of a half, and their mirror images, are in its `baked_mesh`.
struct MirrorNumbers {
  Renumbering own;
  Renumbering images;
};

MirrorNumbers numbers_in_whole(const Mesh& half, const Mirror& mirror);

}  // namespace ved::ops
