#include <algorithm>

#include "ops/edit/edge_dots.hpp"
#include "ved/base/error.hpp"
#include "ved/geometry/predicates.hpp"
#include "ved/ops/splitting.hpp"

namespace ved::ops {

Edges connect(Mesh& mesh, const Dots& dots, Progress* progress) {
  const Marks chosen = marks_of(mesh.dot_count(), dots);
  const Polygons faces = faces_among(mesh, polygons_at(mesh, dots));
  Rewrite rewrite(mesh, progress);
  Edges made;
  bool share_a_face = false;
  for (const PolygonId face : watched(faces, progress, 0, 0.8)) {
    const Outline outline(mesh, face);
    std::vector<std::size_t> stops;
    for (std::size_t i = 0; i < outline.size(); ++i) {
      if (chosen[outline.corners[i]]) stops.push_back(i);
    }
    if (stops.size() < 2) continue;
    share_a_face = true;
    const bool convex = is_convex(outline);
    const Vec3 normal = unit_normal(outline);
    std::vector<Chord> chords;
    for (std::size_t i = 0; i < stops.size(); ++i) {
      const std::size_t from = stops[i];
      const std::size_t to = stops[(i + 1) % stops.size()];
      if (to == outline.next(from) || from == outline.next(to)) continue;
      if (convex ? leads_inside(outline, normal, from, outline[to] - outline[from])
                 : is_diagonal(outline, from, to)) {
        chords.emplace_back(from, to);
        made.push_back(Edge::between(outline.corners[from], outline.corners[to]));
      }
    }
    if (chords.empty()) continue;
    for (const Dots& piece :
         split_by_chords({outline.corners.begin(), outline.corners.end()}, chords)) {
      rewrite.put(face, piece);
    }
  }
  if (!share_a_face) fail("select two corners of one face; to go across several faces, use cut");
  if (made.empty())
    fail("the dots already share an edge, or a new edge between them would run outside the face");
  return rewrite.apply()(made, progress);
}

Dots split_edges(Mesh& mesh, const Edges& edges, Progress* progress) {
  require_room(mesh, {.dots = edges.size(), .corners = edges.size()});
  Rewrite rewrite(mesh, progress);
  EdgeDots added(mesh, progress);
  Dots middles;
  for (const Edge edge : watched(edges, progress, 0.2, 0.4)) {
    middles.push_back(
        rewrite.add_dot((mesh.dots[edge.a] + mesh.dots[edge.b]) / 2.0, {edge.a, edge.b, 0.5}));
    added.add(added.table().find(edge), middles.back());
  }
  for (const PolygonId id : watched(polygons_along(mesh, edges), progress, 0.4, 0.8))
    added.put_whole(rewrite, id);
  return rewrite.apply()(middles, progress);
}

}  // namespace ved::ops
