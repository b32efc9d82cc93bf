#pragma once

#include "ops/solid/exact/points.hpp"
#include "ved/ops/elements.hpp"

namespace ved::ops {

using ShellId = Id<struct ShellTag>;

/// Side i of triangle t is 3t + i.
using TriangleSide = Id<struct TriangleSideTag>;

/// Triangles that edges connect.
struct OperandShell {
  std::size_t operand = 0;
  bool open = false;
  bool tangled = false;  ///< It may touch or cross itself.
  int facing = 0;        ///< 1 outward, -1 inward, and 0 if it holds no volume.
};

/// The meshes of a boolean as one, in triangles on a lattice. A mesh with open edges is welded.
struct Operands {
  Operands(std::span<const Mesh> meshes, Progress* progress);

  const OperandShell& shell_of(TriangleId id) const { return shells[shell_ids[id]]; }

  /// Where each mesh's elements begin in `mesh`, and where the last one's end.
  std::vector<Counts> starts{{}};
  Mesh mesh;
  Dots welded_away;
  Lattice lattice;
  std::vector<LatticePoint> dots;

  std::vector<Triangle> triangles;
  Polygons polygons;                 ///< By triangle, and so in order.
  std::vector<TriangleSide> across;  ///< Valid where just two sides meet, in opposite directions.
  std::vector<ShellId> shell_ids;
  std::vector<OperandShell> shells;  ///< In the order of the operands.
  Edges open_edges;                  ///< More sides run one way along these than the other.

 private:
  void link(Progress* progress);
  bool weld_open_meshes(std::span<const Mesh> meshes, const Progress* progress);
  void triangulate(Progress* progress);
};

}  // namespace ved::ops
