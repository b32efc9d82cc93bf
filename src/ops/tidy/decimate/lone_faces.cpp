#include "ops/tidy/decimate/lone_faces.hpp"

#include <algorithm>

#include "ved/geometry/polygon.hpp"
#include "ved/model/adjacency.hpp"

namespace ved::ops {

std::size_t count_lone_faces(const Mesh& mesh, const Polygons& faces, const Progress* progress) {
  constexpr float least_angle = 1e-3F;
  constexpr std::size_t most_to_compare = 16;
  std::vector<glm::vec3> normals(mesh.polygon_count());
  for (const PolygonId id : watched(faces, progress)) normals[id] = unit_normal({mesh, id});
  const Buckets<PolygonId> faces_at(mesh.dot_count(), [&](const auto& put) {
    for (const PolygonId id : watched(faces, progress)) {
      for (const DotId dot : mesh.polygon(id)) put(dot, id);
    }
  });

  std::size_t count = 0;
  for (const PolygonId id : watched(faces, progress)) {
    const auto is_alike = [&](PolygonId other) {
      const glm::vec3 gap = normals[other] - normals[id];
      return other != id && glm::dot(gap, gap) < least_angle * least_angle;
    };
    // Every side ends at one of every other corner.
    const auto corners = mesh.polygon(id);
    bool is_lone = true;
    for (std::size_t i = 0; i < corners.size() && is_lone; i += 2) {
      const auto around = faces_at[corners[i]];
      is_lone = around.size() <= most_to_compare && std::ranges::none_of(around, is_alike);
    }
    if (is_lone) ++count;
  }
  return count;
}

}  // namespace ved::ops
