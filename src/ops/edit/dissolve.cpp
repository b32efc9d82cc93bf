#include "ops/tidy/doubles.hpp"
#include "ops/tidy/joining.hpp"
#include "ved/base/error.hpp"
#include "ved/model/adjacency.hpp"
#include "ved/ops/tidy.hpp"

namespace ved::ops {
namespace {

/// Joins faces across the sides that `goes` picks. The dots in `unwanted` go too, if they can.
template <class Pick>
Polygons dissolve_sides(Mesh& mesh, const Polygons& faces, const Dots& unwanted, Progress* progress,
                        const Pick& goes) {
  const Topology topology(mesh, faces, Grouping::together, progress);
  const Doubles doubles(mesh, progress);
  DisjointSets<PolygonId> sets(mesh.polygon_count());
  Marks joined(mesh.polygon_count());
  std::vector<std::uint32_t> edges_lost(mesh.dot_count());
  for (const Corner side : watched(topology.corners(), progress, 0.4, 0.6)) {
    const Corner other = topology.across(side);
    if (!other.valid() || !goes(topology.edges()[topology.edges().after_corner(side)])) continue;
    sets.join(topology.face(side), topology.face(other));
    joined[topology.face(side)] = 1;
    if (!doubles.is_back(topology.face(side))) ++edges_lost[topology.dot(side)];
  }

  Mesh result = mesh;
  Rewrite rewrite(result, progress);
  Polygons made;
  for (const Polygons& group :
       watched(sets.groups(marked<PolygonId>(joined)), progress, 0.6, 0.8)) {
    const auto outline = joint_outline(topology, sets, group);
    if (!outline)
      fail("the faces around polygon {} have no single outline: they enclose a hole or a space",
           group[0].value);
    replace_group(rewrite, group, *outline);
    made.push_back(group[0]);
  }
  const Renumbering numbers = rewrite.apply();

  // Where a dissolved loop of edges crossed another edge, the dot has no more to do.
  std::vector<Need> needs(result.dot_count(), Need::always);
  for (const DotId dot : mesh.dot_ids()) {
    if (edges_lost[dot] > 0 && numbers.dots[dot].valid())
      needs[numbers.dots[dot]] = edges_lost[dot] == 2 ? Need::never : Need::if_bent;
  }
  for (const DotId dot : numbers(unwanted)) needs[dot] = Need::never;
  made = drop_needless_dots(result, std::move(needs), progress)(numbers(made));
  if (result == mesh)
    fail(
        "there is nothing to dissolve: select edges or dots between faces that have the same "
        "winding");
  mesh = std::move(result);
  return made;
}

}  // namespace

Polygons dissolve(Mesh& mesh, const Edges& edges, Progress* progress) {
  const EdgeIndex chosen(mesh.dot_count(), edges);
  return dissolve_sides(mesh, polygons_along(mesh, edges), {}, progress,
                        [&](Edge edge) { return chosen.find(edge).valid(); });
}

Polygons dissolve(Mesh& mesh, const Dots& dots, Progress* progress) {
  // A dot that only divides an edge goes alone, and leaves the faces apart.
  std::vector<std::uint32_t> edge_counts(mesh.dot_count());
  for (const EdgeTable table(mesh, progress); const auto [a, b] : table.edges()) {
    ++edge_counts[a];
    ++edge_counts[b];
  }
  const Marks chosen = marks_of(mesh.dot_count(), dots);
  const auto is_hub = [&](DotId dot) { return chosen[dot] && edge_counts[dot] > 2; };
  return dissolve_sides(mesh, polygons_at(mesh, dots), dots, progress,
                        [&](Edge edge) { return is_hub(edge.a) || is_hub(edge.b); });
}

Polygons dissolve(Mesh& mesh, const Polygons& polygons, Progress* progress) {
  return dissolve_sides(mesh, Doubles(mesh, progress).with_twins(polygons), {}, progress,
                        [](Edge) { return true; });
}

}  // namespace ved::ops
