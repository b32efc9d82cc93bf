#pragma once

#include "ved/ops/elements.hpp"

/// Tools that divide polygons. A new dot on an edge goes into every polygon along that edge, so no
/// crack opens. Both sides of a two-sided face are divided alike.
namespace ved::ops {

/// Splits the polygons that pass through the plane. Returns their edges that lie in it.
Edges cut(Mesh& mesh, const Polygons& polygons, const Plane& plane, Progress* progress = nullptr);

/// Cuts the whole mesh, and erases all that is behind the plane.
Renumbering erase_behind(Mesh& mesh, const Plane& plane, Progress* progress = nullptr);

/// Splits faces from one of the dots to the next. Returns the new edges.
Edges connect(Mesh& mesh, const Dots& dots, Progress* progress = nullptr);

/// Adds a dot in the middle of each edge, and returns those.
Dots split_edges(Mesh& mesh, const Edges& edges, Progress* progress = nullptr);

struct LoopCut {
  int cuts = 1;
  double slide = 0;  ///< From -1 to 1: how far the cuts move toward the next cut's place.
};

/// Cuts across the ring of quads that each edge belongs to. Returns the new edges.
Edges loop_cut(Mesh& mesh, const Edges& edges, const LoopCut& how, Progress* progress = nullptr);

struct Subdivision {
  int levels = 1;
  bool smooth = false;  ///< By Catmull and Clark's rules.
};

/// Splits each face into a quad per corner, but a flat triangle into four, and a line into two.
/// Returns the pieces.
Polygons subdivide(Mesh& mesh, const Polygons& polygons, const Subdivision& how,
                   Progress* progress = nullptr);

}  // namespace ved::ops
