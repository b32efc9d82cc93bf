#pragma once

#include "ved/geometry/polygon.hpp"
#include "ved/model/adjacency.hpp"
#include "ved/ops/elements.hpp"

namespace ved::ops {

/// The back of a wall, or the top of an extrusion, before it has left the faces that it grows from.
struct WallPlan {
  using Rim = std::vector<std::pair<DotId, DotId>>;

  /// Each dot of `faces` has one fan of them. They go along their normals if `sense` is 1, and
  /// against them if it is -1.
  WallPlan(Mesh faces, double sense, std::vector<Vec3> even_steps, Rim open_sides,
           const Progress* progress);

  Mesh backs;
  std::vector<Vec3> steps;    ///< By dot: where it goes for a thickness of 1.
  std::vector<Vec3> normals;  ///< By face: the way that it goes. Zero if it has no area.
  Buckets<PolygonId> faces_at;
  Rim rim;       ///< The sides that have no neighbor.
  Marks on_rim;  ///< By dot.
};

}  // namespace ved::ops
