#include "ops/tidy/joining.hpp"

#include "ops/geometry.hpp"
#include "ved/geometry/predicates.hpp"

namespace ved::ops {

std::optional<Dots> joint_outline(const Topology& topology, DisjointSets<PolygonId>& sets,
                                  const Polygons& group) {
  const PolygonId root = sets.root(group[0]);
  const auto is_inner = [&](Corner side) {
    const Corner other = topology.across(side);
    return other.valid() && sets.root(topology.face(other)) == root;
  };
  Corner start;
  std::size_t rim = 0;
  for (const PolygonId face : watched(group, topology.progress())) {
    for (const Corner side : topology.corners_of(face)) {
      if (!is_inner(side) && rim++ == 0) start = side;
    }
  }
  if (rim < 3) return std::nullopt;
  Dots outline;
  for (Corner side = start; outline.empty() || side != start;) {
    outline.push_back(topology.dot(side));
    side = topology.next(side);
    while (is_inner(side)) side = topology.next(topology.across(side));
  }
  if (outline.size() != rim || uses_a_dot_twice(outline)) return std::nullopt;
  return outline;
}

void replace_group(Rewrite& rewrite, const Polygons& group, const Dots& outline) {
  for (const PolygonId face : group) rewrite.erase(face);
  rewrite.put(group[0], outline);
}

Renumbering drop_needless_dots(Mesh& mesh, std::vector<Need> needs, Progress* progress) {
  // A dot has just two edges if every polygon has it between the same two neighbors.
  Edges neighbors(mesh.dot_count());
  for (const PolygonId id : watched(mesh.polygon_ids(), progress)) {
    const Outline outline(mesh, id);
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const DotId dot = outline.corners[i];
      if (needs[dot] == Need::always) continue;
      const Edge pair =
          Edge::between(outline.corners[outline.previous(i)], outline.corners[outline.next(i)]);
      const bool bent = !is_straight(mesh.dots[pair.a], mesh.dots[dot], mesh.dots[pair.b]) ||
                        !stays_between(mesh, pair.a, dot, pair.b);
      if (outline.size() < 4 || (neighbors[dot].a.valid() && neighbors[dot] != pair) ||
          (bent && needs[dot] == Need::if_bent)) {
        needs[dot] = Need::always;
      }
      neighbors[dot] = pair;
    }
  }
  return erase_dots(
      mesh,
      ids_where<DotId>(
          mesh.dot_count(),
          [&](DotId dot) { return needs[dot] != Need::always && neighbors[dot].a.valid(); }),
      progress);
}

}  // namespace ved::ops
