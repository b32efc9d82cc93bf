#include "ved/base/error.hpp"
#include "ved/ops/check.hpp"
#include "ved/ops/parts.hpp"
#include "ved/ops/tidy.hpp"
#include "ved/ops/transform.hpp"

namespace ved::ops {

void apply_fix(Mesh& mesh, const Finding& finding, Progress* progress) {
  switch (finding.kind) {
    case FindingKind::zero_area:
      remove_slivers(mesh, finding.polygons, progress);
      return;
    case FindingKind::repeated_dot:
      return remove_repeated_corners(mesh, finding.polygons, progress);
    case FindingKind::flipped_neighbor:
    case FindingKind::inside_out:
      return flip(mesh, finding.polygons);
    case FindingKind::duplicate_polygon:
      erase_polygons(mesh, finding.polygons, Orphans::keep, progress);
      return;
    case FindingKind::warped:
      triangulate(mesh, finding.polygons, progress);
      return;
    case FindingKind::concave:
      split_concave(mesh, finding.polygons, progress);
      return;
    case FindingKind::duplicate_dot:
      weld(mesh, finding.dots, 0, progress);
      return;
    case FindingKind::loose_dot:
      erase_dots(mesh, finding.dots, progress);
      return;
    default:
      fail("{} has no automatic fix", finding_kind_names[static_cast<std::size_t>(finding.kind)]);
  }
}

}  // namespace ved::ops
