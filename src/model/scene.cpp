#include "ved/model/scene.hpp"

#include <algorithm>

#include "ved/model/mesh_builder.hpp"

namespace ved {

double Light::brightness(const Vec3& normal) const {
  const double facing = std::clamp(glm::dot(normal, unit_or_zero(direction)), 0.0, 1.0);
  return (ambient + (1 - ambient) * facing) * maximum;
}

Counts Scene::counts() const {
  Counts total;
  for (const Object& object : objects) {
    total.dots += object.mesh.dot_count();
    total.polygons += object.mesh.polygon_count();
    total.corners += object.mesh.corners.size();
  }
  return total;
}

Mesh whole_mesh(const Object& object) {
  const Mesh& half = object.mesh;
  if (!object.mirror) return half;

  MeshBuilder whole = MeshBuilder::with_dots_of(half);
  std::vector<DotId> twin(half.dot_count());
  for (const DotId dot : half.dot_ids()) {
    const Vec3& position = half.dots[dot];
    twin[dot] =
        object.mirror->holds(position) ? dot : whole.add_dot(object.mirror->reflect(position));
  }
  const auto in_plane = [&](PolygonId id) {
    const auto corners = half.polygon(id);
    return std::all_of(corners.begin(), corners.end(), [&](DotId dot) { return twin[dot] == dot; });
  };
  for (const PolygonId id : half.polygon_ids()) {
    if (!half.is_face(id) || !in_plane(id)) whole.add_polygon(half.polygon(id), half.styles[id]);
  }
  for (const PolygonId id : half.polygon_ids()) {
    if (in_plane(id)) continue;
    // The first corner stays first, so that a warped polygon and its twin fold alike.
    const auto corners = half.polygon(id);
    whole.corners.push_back(twin[corners[0]]);
    for (std::size_t i = corners.size() - 1; i > 0; --i) whole.corners.push_back(twin[corners[i]]);
    whole.close_polygon(half.styles[id]);
  }
  return whole.finish();
}

Mesh merged_mesh(const Scene& scene) {
  if (scene.objects.size() == 1) return whole_mesh(scene.objects[0]);
  MeshBuilder merged;
  merged.reserve(scene.counts());
  for (const Object& object : scene.objects) merged.append(whole_mesh(object));
  return merged.finish();
}

}  // namespace ved
