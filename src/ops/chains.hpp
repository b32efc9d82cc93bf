#pragma once

#include <functional>

#include "ved/model/adjacency.hpp"
#include "ved/ops/elements.hpp"

namespace ved::ops {

/// Dots along a run of edges. A closed chain does not repeat its first dot.
struct Chain {
  Dots dots;
  bool closed = false;

  std::size_t edge_count() const { return dots.size() - (closed ? 0 : 1); }
  DotId after(std::size_t i) const { return dots[i + 1 == dots.size() ? 0 : i + 1]; }
  Edge edge(std::size_t i) const { return Edge::between(dots[i], after(i)); }
  void reverse();
};

/// Where a chain has a choice at `dot`, how much it would like to go on from one edge to another.
using Preference = std::function<double(DotId before, DotId dot, DotId after)>;

/// Strings the edges into chains that pass no dot twice.
std::vector<Chain> chains_of(std::size_t dot_count, const Edges& edges,
                             const Preference& preference = {}, const Progress* progress = nullptr);

/// Turns the chain the way that a new face along it must run, to agree with most of the faces that
/// it borders. False if it borders none.
bool turn_to_continue_faces(Chain& chain, const Mesh& mesh, const EdgeTable& table);

/// For each edge, the style of a polygon along it.
std::vector<Style> styles_by_edge(const Mesh& mesh, const EdgeTable& table);

/// The lines among the polygons that are one of the edges.
Polygons lines_along(const Mesh& mesh, const Edges& edges);

}  // namespace ved::ops
