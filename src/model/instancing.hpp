#pragma once

#include "ved/model/scene.hpp"

namespace ved {

/// The last step of the evaluation: gives the objects of `posed` their `copies`. `stored` is what
/// it was posed from. A scene that has its copies already is left alone.
Scene with_copies(Scene posed, const Scene& stored, const Moment& moment);

/// Each of the `copies` becomes an object with that placement, at the end.
Scene with_copies_as_objects(Scene evaluated);

bool has_copies(const Scene& scene);

/// For a member of a source, once it is an object of its own.
std::string name_of_copy(const Scene& scene, ObjectId instance, ObjectId member);

/// Polygons stay outward, and shape keys turn along.
Mesh placed_mesh(Mesh mesh, const Affine& placement);

}  // namespace ved
