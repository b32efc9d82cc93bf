#pragma once

#include "ved/model/scene.hpp"

/// Where an object is seen, once a clip has given it a placement. Faces stay outward under a
/// placement that mirrors, as they do in glTF.
namespace ved {

bool mirrors(const Affine& placement);

/// What a linear map does to normals, but for their length. It serves a flat map too.
Mat3 normal_map(const Mat3& linear);

Mesh placed(Mesh mesh, const Affine& placement);

/// The whole mesh, with its live mirror.
Mesh seen_mesh(const Object& object);

/// Of a stored point, or of its image in the live mirror.
inline Vec3 seen_point(const Object& object, Vec3 point, bool image) {
  if (image) point = object.mirror->reflect(point);
  return object.placement ? (*object.placement)(point) : point;
}

Vec3 seen_normal(const Object& object, Vec3 unit_normal, bool image);

/// Of stored points and, `with_image`, their images if there is a live mirror.
Bounds seen_bounds(const Object& object, std::span<const Vec3> points, bool with_image);

}  // namespace ved
