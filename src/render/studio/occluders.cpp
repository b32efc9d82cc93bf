#include "render/studio/occluders.hpp"

#include "render/framing.hpp"
#include "ved/geometry/triangulator.hpp"

namespace ved::render {

Occluders::Occluders(const Scene& scene, const Facets& facets, const Progress* progress) {
  Bounds shown;
  for_shown_dots(scene, [&](const Vec3& dot) { shown.add(dot); });
  center = shown.center();
  if (const double size = glm::length(shown.size()); size > 0) radius = size / 2;

  std::vector<RayTriangle> triangles;
  Triangulator triangulator;
  for (const ObjectId id : scene.object_ids()) {
    if (scene.objects[id].hidden) continue;
    const Mesh& mesh = scene.objects[id].mesh;
    for (const PolygonId polygon : watched(mesh.polygon_ids(), progress)) {
      if (!mesh.is_face(polygon) || mesh.styles[polygon].hidden()) continue;
      const Outline outline(mesh, polygon);
      FacetId facet = facets.first_of(id, polygon);
      const FacetId last = facets.first_of(id, PolygonId(polygon + 1)) - 1;
      for (const auto& [a, b, c] : triangulator.split(outline)) {
        triangles.push_back(
            {{to_unit_space(outline[a]), to_unit_space(outline[b]), to_unit_space(outline[c])},
             std::min(facet++, last)});
        if (scene.palette[mesh.styles[polygon].color].glows) glowing.push_back(triangles.back());
      }
    }
  }
  tree = RayTree(triangles, progress);
}

}  // namespace ved::render
