#include "ved/render/painter_order.hpp"

#include <algorithm>

#include "ved/model/evaluation.hpp"

namespace ved {

std::vector<PaintedPolygon> painter_order(const Scene& scene, const Camera& camera) {
  std::vector<PaintedPolygon> order;
  const Vec3 backward = camera.backward();
  const Scene evaluated = evaluated_scene(scene, {});
  for (const ObjectId id : scene.object_ids()) {
    const Object& object = evaluated.objects[id];
    for (const OccurrenceId occurrence : occurrences_of(object)) {
      if (is_hidden(object, occurrence)) continue;
      for (const PolygonId polygon : object.mesh.polygon_ids()) {
        if (object.mesh.styles[polygon].hidden() || is_left_out(object, polygon)) {
          continue;
        }
        const auto corners = object.mesh.polygon(polygon);
        Vec3 sum(0);
        for (const DotId dot : corners)
          sum += evaluated_point(object, object.mesh.dots[dot], occurrence) - camera.target;
        const double z = glm::dot(sum / static_cast<double>(corners.size()), backward);
        order.push_back({{id, polygon}, occurrence, z});
      }
    }
  }
  std::stable_sort(order.begin(), order.end(),
                   [](const PaintedPolygon& a, const PaintedPolygon& b) { return a.z < b.z; });
  return order;
}

}  // namespace ved
