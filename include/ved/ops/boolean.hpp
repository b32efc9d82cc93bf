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
  bool trimmed_surface =
      false;  ///< The cut passed through a sheet of the first operand, and has no walls there.
  bool faces_inward = false;  ///< It passed through a room.
  bool left_apart =
      false;  ///< Pieces that touch at rest were not united, since their shapes part them.
};

/// Unites the meshes, takes the others from the first, or keeps what all have in common. Shells,
/// polygons and dots away from the cut stay as they are, and pieces in one plane merge. A shell
/// with small holes counts as a solid. A sheet is trimmed. A mesh without shapes moves with the
/// surface that it meets.
Combination combine(std::span<const Mesh> meshes, Boolean operation, Progress* progress = nullptr);

/// Whether some of a surface lies in a solid, or in its faces.
bool reaches_into(const Mesh& surface, const Mesh& solid, Progress* progress = nullptr);

}  // namespace ved::ops
