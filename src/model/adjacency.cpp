#include "ved/model/adjacency.hpp"

#include <algorithm>

namespace ved {

EdgeTable::EdgeTable(const Mesh& mesh, const Progress* progress)
    : edge_after_corner_(mesh.corners.size()) {
  struct HalfEdge {
    DotId far_end;
    EdgeUse use;
  };
  Buckets<HalfEdge> by_low_end(mesh.dot_count(), [&](const auto& put) {
    for (const PolygonId id : watched(mesh.polygon_ids(), progress)) {
      const std::uint32_t first = mesh.starts[id];
      const std::uint32_t end = mesh.starts[id + 1];
      for (std::uint32_t corner = first; corner < end; ++corner) {
        const Edge edge = Edge::between(mesh.corners[corner],
                                        mesh.corners[corner + 1 < end ? corner + 1 : first]);
        if (edge.a != edge.b) put(edge.a, HalfEdge{edge.b, {id, corner}});
      }
    }
  });

  edges_.reserve(mesh.corners.size() / 2);
  first_use_.reserve(mesh.corners.size() / 2 + 1);
  uses_.reserve(mesh.corners.size());
  first_edge_of_dot_.reserve(mesh.dot_count() + 1);
  for (const DotId dot : watched(mesh.dot_ids(), progress)) {
    first_edge_of_dot_.push_back(edges_.size());
    const std::span<HalfEdge> sides = by_low_end[dot];
    std::sort(sides.begin(), sides.end(), [](const HalfEdge& a, const HalfEdge& b) {
      return a.far_end != b.far_end ? a.far_end < b.far_end : a.use.corner < b.use.corner;
    });
    DotId last_end;
    for (const HalfEdge& side : sides) {
      if (side.far_end != last_end) {
        edges_.push_back({dot, side.far_end});
        first_use_.push_back(uses_.size());
        last_end = side.far_end;
      }
      edge_after_corner_[side.use.corner] = EdgeId(edges_.size() - 1);
      if (mesh.is_face(side.use.polygon)) uses_.push_back(side.use);
    }
  }
  first_edge_of_dot_.push_back(edges_.size());
  first_use_.push_back(uses_.size());
}

std::vector<Edge> edges_of(const Mesh& mesh, std::span<const PolygonId> polygons) {
  Buckets<DotId> far_ends(mesh.dot_count(), [&](const auto& put) {
    for (const PolygonId id : polygons) {
      DotId from = mesh.polygon(id).back();
      for (const DotId to : mesh.polygon(id)) {
        if (from != to) put(std::min(from, to), std::max(from, to));
        from = to;
      }
    }
  });
  std::vector<Edge> edges;
  edges.reserve(2 * polygons.size());
  for (const DotId dot : mesh.dot_ids()) {
    const std::span<DotId> ends = far_ends[dot];
    if (ends.size() > 1) std::sort(ends.begin(), ends.end());
    DotId last;
    for (const DotId end : ends) {
      if (end != last) edges.push_back({dot, last = end});
    }
  }
  return edges;
}

EdgeId EdgeTable::find(Edge edge) const {
  if (edge.a >= first_edge_of_dot_.size() - 1) return {};
  const auto end = edges_.begin() + first_edge_of_dot_[edge.a + 1];
  const auto found = std::lower_bound(edges_.begin() + first_edge_of_dot_[edge.a], end, edge);
  return found != end && *found == edge ? EdgeId(found - edges_.begin()) : EdgeId();
}

}  // namespace ved
