#include <algorithm>

#include "ops/edge_dots.hpp"
#include "ops/geometry.hpp"
#include "ved/model/error.hpp"
#include "ved/ops/check.hpp"
#include "ved/ops/tidy.hpp"
#include "ved/ops/transform.hpp"

namespace ved::ops {
namespace {

/// A sliver often plugs a T-junction. Its middle dots go into its neighbors, so no crack opens.
void remove_slivers(Mesh& mesh, const Polygons& polygons) {
  Polygons slivers = weld(mesh, dots_of(mesh, polygons), 0)(polygons);
  EdgeDots added(mesh);
  for (const PolygonId id : slivers) {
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
  Rewrite rewrite(mesh);
  const Marks gone = marks_of(mesh.polygon_count(), slivers);
  for (const PolygonId id : mesh.polygon_ids()) {
    if (gone[id]) {
      rewrite.erase(id);
    } else if (added.touches(id)) {
      added.put_whole(rewrite, id);
    }
  }
  rewrite.apply();
}

}  // namespace

void apply_fix(Mesh& mesh, const Finding& finding) {
  switch (finding.kind) {
    case FindingKind::zero_area:
      return remove_slivers(mesh, finding.polygons);
    case FindingKind::repeated_dot:
      return remove_repeated_corners(mesh, finding.polygons);
    case FindingKind::flipped_neighbor:
    case FindingKind::inside_out:
      return flip(mesh, finding.polygons);
    case FindingKind::duplicate_polygon:
      erase_polygons(mesh, finding.polygons, Orphans::keep);
      return;
    case FindingKind::warped:
      triangulate(mesh, finding.polygons);
      return;
    case FindingKind::concave:
      split_concave(mesh, finding.polygons);
      return;
    case FindingKind::duplicate_dot:
      weld(mesh, finding.dots, 0);
      return;
    case FindingKind::loose_dot:
      erase_dots(mesh, finding.dots);
      return;
    default:
      fail("no fix for {} is safe to make blindly",
           finding_kind_names[static_cast<std::size_t>(finding.kind)]);
  }
}

}  // namespace ved::ops
