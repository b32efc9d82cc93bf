#pragma once

#include "ved/ops/elements.hpp"

namespace ved::ops {

enum class Boolean { unite, subtract, intersect };

/// The refusal of a mesh that had to be a solid.
class NoInside : public Error {
 public:
  NoInside(std::size_t which, Edges edges)
      : Error(edges.empty() ? "has no inside" : "has no inside, as it has open edges"),
        operand(which),
        open_edges(std::move(edges)) {}

  std::size_t operand;
  Edges open_edges;  ///< In that mesh's own numbers.
};

struct Combination {
  Mesh mesh;
  /// For each polygon, the one that it is or was cut from, counted on through all the operands.
  Polygons sources;
  bool trimmed_surface = false;  ///< The first operand was open, so the cut has no faces there.
};

/// Unites the meshes, takes the others from the first, or keeps what all have in common. Polygons
/// and dots away from the cut stay as they are, and pieces in one plane merge. Except in a union,
/// the first may be an open surface, which is trimmed.
Combination combine(std::span<const Mesh> meshes, Boolean operation, Progress* progress = nullptr);

}  // namespace ved::ops
