#include <algorithm>

#include "ops/edit/edge_dots.hpp"
#include "ved/geometry/predicates.hpp"
#include "ved/ops/tidy.hpp"

namespace ved::ops {

Renumbering remove_slivers(Mesh& mesh, const Polygons& polygons, Progress* progress) {
  const Renumbering welded = weld(mesh, dots_of(mesh, polygons), 0, Phase(progress, 0, 0.4));
  const Polygons slivers = welded(polygons);
  EdgeDots added(mesh, progress);
  for (const PolygonId id : watched(slivers, progress, 0.5, 0.7)) {
    for (std::size_t corner = mesh.starts[id]; corner < mesh.starts[id + 1]; ++corner) {
      const EdgeId edge = added.table().after_corner(corner);
      if (!edge.valid() || !added.on(edge).empty()) continue;
      const Vec3 start = mesh.dots[added.table()[edge].a];
      const Vec3 end = mesh.dots[added.table()[edge].b];
      Dots between(mesh.polygon(id).begin(), mesh.polygon(id).end());
      std::erase_if(between, [&](DotId dot) { return !is_straight(start, mesh.dots[dot], end); });
      std::sort(between.begin(), between.end(), [&](DotId a, DotId b) {
        return glm::distance(start, mesh.dots[a]) < glm::distance(start, mesh.dots[b]);
      });
      for (const DotId dot : between) added.add(edge, dot);
    }
  }
  Rewrite rewrite(mesh, progress);
  const Marks gone = marks_of(mesh.polygon_count(), slivers);
  for (const PolygonId id : watched(mesh.polygon_ids(), progress, 0.7, 0.9)) {
    if (gone[id]) {
      rewrite.erase(id);
    } else if (added.touches(id)) {
      added.put_whole(rewrite, id);
    }
  }
  return welded.then(rewrite.apply());
}

}  // namespace ved::ops
