#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "ved/base/buckets.hpp"
#include "ved/base/progress.hpp"
#include "ved/model/mesh.hpp"

namespace ved {

/// One side of a face. It runs from `corner`, an index into `Mesh::corners`, to the next corner.
struct EdgeUse {
  PolygonId polygon;
  std::uint32_t corner = 0;
};

/// A mesh's unique edges in sorted order, and the faces along each. A line adds an edge, but no
/// use. A side from a dot to itself is no edge.
class EdgeTable {
 public:
  explicit EdgeTable(const Mesh& mesh, const Progress* progress = nullptr);

  std::size_t size() const { return edges_.size(); }
  IdRange<EdgeId> ids() const { return IdRange<EdgeId>(size()); }
  const std::vector<Edge>& edges() const { return edges_; }
  Edge operator[](EdgeId id) const { return edges_[id]; }

  /// In polygon order.
  std::span<const EdgeUse> uses(EdgeId id) const {
    return {uses_.data() + first_use_[id], uses_.data() + first_use_[id + 1]};
  }

  /// The edge from a corner to the next one. Not valid if there is none.
  EdgeId after_corner(std::size_t corner) const { return edge_after_corner_[corner]; }

  /// Not valid if the dots are not joined.
  EdgeId find(Edge edge) const;

 private:
  std::vector<Edge> edges_;
  std::vector<std::uint32_t> first_edge_of_dot_;
  std::vector<std::uint32_t> first_use_;
  std::vector<EdgeUse> uses_;
  std::vector<EdgeId> edge_after_corner_;
};

/// The edges of some polygons, sorted. It takes under half the time of an EdgeTable.
std::vector<Edge> edges_of(const Mesh& mesh, std::span<const PolygonId> polygons);

/// Finds the edges of a mesh in a sorted list, with no search through all of it.
class EdgeIndex {
 public:
  EdgeIndex(std::size_t dot_count, std::span<const Edge> edges)
      : edges_(edges), first_of_dot_(dot_count + 1) {
    for (const Edge edge : edges) {
      if (edge.a < dot_count) ++first_of_dot_[edge.a + 1];
    }
    std::partial_sum(first_of_dot_.begin(), first_of_dot_.end(), first_of_dot_.begin());
  }

  /// Its place in the list. Not valid if it is not there.
  EdgeId find(Edge edge) const {
    const auto end = edges_.begin() + first_of_dot_[edge.a + 1];
    const auto found = std::lower_bound(edges_.begin() + first_of_dot_[edge.a], end, edge);
    return found != end && *found == edge ? EdgeId(found - edges_.begin()) : EdgeId();
  }

 private:
  std::span<const Edge> edges_;
  std::vector<std::uint32_t> first_of_dot_;
};

}  // namespace ved
