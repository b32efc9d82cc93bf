#pragma once

#include "ved/model/scene.hpp"

/// From what a document stores to what is seen, checked and exported.
namespace ved {

/// An object's mesh with its live mirror applied. Dots on the plane are shared, and faces that lie
/// in it are left out. The stored elements come first, in their order, and then their images.
struct PlainMesh {
  explicit PlainMesh(const Object& object);

  Mesh mesh;
  std::vector<DotId> stored_dots;  ///< For each dot, the stored one that it is or mirrors.
  std::vector<PolygonId> stored_polygons;
  std::size_t first_image = 0;  ///< Among the polygons.
};

/// That mesh alone.
Mesh whole_mesh(const Object& object);

/// The counts of `plain_scene`, without making it.
Counts whole_counts(const Scene& scene);

/// With every object's whole mesh, and no live mirrors.
Scene plain_scene(Scene scene);

/// The whole meshes of all objects, hidden ones too, as one.
Mesh merged_mesh(const Scene& scene);

}  // namespace ved
