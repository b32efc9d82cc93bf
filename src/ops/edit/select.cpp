#include "ved/ops/select.hpp"

#include <algorithm>

#include "ops/disjoint_sets.hpp"
#include "ops/geometry.hpp"
#include "ved/model/adjacency.hpp"
#include "ved/ops/parts.hpp"

namespace ved::ops {
namespace {

/// All edges reached from `start`, where `step(edge, reach)` calls `reach` with those after `edge`.
template <class Step>
Edges spread(const EdgeTable& table, const Edges& start, const Progress* progress,
             const Step& step) {
  Marks seen(table.size());
  std::vector<EdgeId> waiting;
  const auto reach = [&](EdgeId edge) {
    if (edge.valid() && !std::exchange(seen[edge], 1)) waiting.push_back(edge);
  };
  for (const Edge edge : watched(start, progress)) reach(table.find(edge));
  while (!waiting.empty()) {
    stop_if_canceled(progress);
    const EdgeId edge = waiting.back();
    waiting.pop_back();
    step(edge, reach);
  }
  Edges reached;
  for (const EdgeId edge : marked<EdgeId>(seen)) reached.push_back(table[edge]);
  return reached;
}

/// Of the edges that meet at a dot, the one by which a loop goes on from `edge`, if there is one.
EdgeId loop_successor(const Mesh& mesh, const EdgeTable& table, EdgeId edge,
                      std::span<const EdgeId> spokes) {
  const auto shares_face = [&](EdgeId other, std::size_t least_corners) {
    for (const EdgeUse& mine : table.uses(edge)) {
      for (const EdgeUse& its : table.uses(other)) {
        if (mine.polygon == its.polygon && mesh.polygon(its.polygon).size() >= least_corners) {
          return true;
        }
      }
    }
    return false;
  };
  const auto continues = [&](EdgeId other) {
    if (spokes.size() == 2) return true;
    if (table.uses(edge).size() == 1) return table.uses(other).size() == 1;
    if (spokes.size() == 3) return table.uses(other).size() > 1 && shares_face(other, 5);
    return spokes.size() == 4 && !shares_face(other, 3);
  };
  if (spokes.size() > 4 && table.uses(edge).size() != 1) return {};
  EdgeId found;
  for (const EdgeId other : spokes) {
    if (other == edge || !continues(other)) continue;
    if (found.valid()) return {};
    found = other;
  }
  return found;
}

bool within_angle(const Vec3& first, const Vec3& second, double least_cosine) {
  return first != Vec3(0) && glm::dot(first, second) >= least_cosine - 1e-12;
}

}  // namespace

Edges existing_edges(const Mesh& mesh, const Edges& edges) {
  // One pass over the corners is much quicker than an EdgeTable, and a click asks this.
  const EdgeIndex index(mesh.dot_count(), edges);
  Marks exists(edges.size());
  for (const PolygonId id : mesh.polygon_ids()) {
    DotId from = mesh.polygon(id).back();
    for (const DotId to : mesh.polygon(id)) {
      const Edge side = Edge::between(std::exchange(from, to), to);
      if (const EdgeId place = index.find(side); place.valid() && side.a != side.b)
        exists[place] = 1;
    }
  }
  Edges found;
  found.reserve(edges.size());
  for (const EdgeId place : marked<EdgeId>(exists)) found.push_back(edges[place]);
  return found;
}

Dots grown(const Mesh& mesh, const Dots& dots) {
  const Marks before = marks_of(mesh.dot_count(), dots);
  Marks after = before;
  for (const PolygonId id : mesh.polygon_ids()) {
    DotId from = mesh.polygon(id).back();
    for (const DotId to : mesh.polygon(id)) {
      if (before[from] || before[to]) after[from] = after[to] = 1;
      from = to;
    }
  }
  return marked<DotId>(after);
}

Edges grown(const Mesh& mesh, const Edges& edges, Progress* progress) {
  const Marks ends = marks_of(mesh.dot_count(), dots_of(mesh, edges));
  Edges touching = EdgeTable(mesh, progress).edges();
  std::erase_if(touching, [&](Edge edge) { return !ends[edge.a] && !ends[edge.b]; });
  return touching;
}

Polygons grown(const Mesh& mesh, const Polygons& polygons) {
  return polygons_at(mesh, dots_of(mesh, polygons));
}

Dots connected(const Mesh& mesh, const Dots& dots) {
  DisjointSets<DotId> sets = linked_dots(mesh);
  Marks wanted(mesh.dot_count());
  for (const DotId dot : dots) wanted[sets.root(dot)] = 1;
  return ids_where<DotId>(mesh.dot_count(), [&](DotId dot) { return wanted[sets.root(dot)]; });
}

std::vector<Dots> islands(const Mesh& mesh, const Dots& dots, const Edges& edges) {
  DisjointSets<DotId> sets(mesh.dot_count());
  for (const auto [a, b] : edges) sets.join(a, b);
  return sets.groups(dots);
}

Edges edge_loops(const Mesh& mesh, const Edges& edges, Progress* progress) {
  const EdgeTable table(mesh, progress);
  const Buckets<EdgeId> spokes(mesh.dot_count(), [&](const auto& put) {
    for (const EdgeId edge : watched(table.ids(), progress)) {
      put(table[edge].a, edge);
      put(table[edge].b, edge);
    }
  });
  return spread(table, edges, progress, [&](EdgeId edge, const auto& reach) {
    reach(loop_successor(mesh, table, edge, spokes[table[edge].a]));
    reach(loop_successor(mesh, table, edge, spokes[table[edge].b]));
  });
}

Edges edge_rings(const Mesh& mesh, const Edges& edges, Progress* progress) {
  const EdgeTable table(mesh, progress);
  return spread(table, edges, progress, [&](EdgeId edge, const auto& reach) {
    for (const auto [polygon, corner] : table.uses(edge)) {
      if (mesh.polygon(polygon).size() != 4) continue;
      const std::uint32_t first = mesh.starts[polygon];
      reach(table.after_corner(first + (corner - first + 2) % 4));
    }
  });
}

Edges open_edges(const Mesh& mesh, Progress* progress) {
  const EdgeTable table(mesh, progress);
  Edges open;
  for (const EdgeId edge : watched(table.ids(), progress)) {
    if (table.uses(edge).size() == 1) open.push_back(table[edge]);
  }
  return open;
}

Polygons coplanar(const Mesh& mesh, const Polygons& polygons, double degrees, Progress* progress) {
  const EdgeTable table(mesh, progress);
  const double least_cosine = cos_sin(degrees).x;
  Marks seen = marks_of(mesh.polygon_count(), polygons);
  Polygons waiting;
  for (const PolygonId start : watched(polygons, progress, 0.5, 1)) {
    const Vec3 normal = unit_normal({mesh, start});
    for (waiting = {start}; !waiting.empty();) {
      stop_if_canceled(progress);
      const PolygonId id = waiting.back();
      waiting.pop_back();
      for (std::size_t corner = mesh.starts[id]; corner < mesh.starts[id + 1]; ++corner) {
        const EdgeId edge = table.after_corner(corner);
        if (!edge.valid()) continue;
        for (const auto [other, other_corner] : table.uses(edge)) {
          if (seen[other] || !within_angle(unit_normal({mesh, other}), normal, least_cosine))
            continue;
          seen[other] = 1;
          waiting.push_back(other);
        }
      }
    }
  }
  return marked<PolygonId>(seen);
}

Polygons facing(const Mesh& mesh, const Vec3& direction, double degrees) {
  const Vec3 way = unit_or_zero(direction);
  const double least_cosine = cos_sin(degrees).x;
  return ids_where<PolygonId>(mesh.polygon_count(), [&](PolygonId id) {
    return within_angle(unit_normal({mesh, id}), way, least_cosine);
  });
}

}  // namespace ved::ops
