#include "ved/render/painter_order.hpp"

#include <algorithm>

#include "render/pipeline/cluster.hpp"
#include "ved/model/placed.hpp"

namespace ved {

std::vector<PaintedPolygon> painter_order(const Scene& scene, const Camera& camera) {
  std::vector<PaintedPolygon> order;
  const Vec3 backward = camera.backward();
  for (const ObjectId id : scene.object_ids()) {
    const Object& object = scene.objects[id];
    for (const bool mirrored : {false, true}) {
      if (object.hidden || (mirrored && !object.mirror)) continue;
      for (const PolygonId polygon : object.mesh.polygon_ids()) {
        if (object.mesh.styles[polygon].hidden() || render::is_face_in_mirror(object, polygon)) {
          continue;
        }
        const auto corners = object.mesh.polygon(polygon);
        Vec3 sum(0);
        for (const DotId dot : corners)
          sum += seen_point(object, object.mesh.dots[dot], mirrored) - camera.target;
        const double z = glm::dot(sum / static_cast<double>(corners.size()), backward);
        order.push_back({{id, polygon}, mirrored, z});
      }
    }
  }
  std::stable_sort(order.begin(), order.end(),
                   [](const PaintedPolygon& a, const PaintedPolygon& b) { return a.z < b.z; });
  return order;
}

}  // namespace ved
