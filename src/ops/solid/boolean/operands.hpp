#pragma once

#include "ops/disjoint_sets.hpp"
#include "ops/solid/exact/points.hpp"
#include "ops/solid/plane/region.hpp"
#include "ved/ops/elements.hpp"

namespace ved::ops {

using ShellId = Id<struct ShellTag>;

/// Side i of triangle t is 3t + i.
using TriangleSide = Id<struct TriangleSideTag>;

/// Triangles that edges connect.
struct OperandShell {
  std::size_t operand = 0;
  bool open = false;      ///< It is only a surface, which others trim.
  bool has_lids = false;  ///< It has small holes, and counts as a solid.
  bool tangled = false;   ///< It may touch or cross itself.
  int facing = 0;         ///< 1 outward, -1 inward, and 0 if it holds no volume.
};

/// The meshes of a boolean as one, in triangles on a lattice. Open shells are welded.
/// If one is then nearly closed, its faces are turned to agree, and lids close its holes.
struct Operands {
  enum class Holes { get_lids, stay_open };

  Operands(std::span<const Mesh> meshes, Holes holes, Progress* progress);

  const OperandShell& shell_of(TriangleId id) const { return shells[shell_ids[id]]; }
  bool is_lid(PolygonId id) const { return id >= starts.back().polygons; }

  /// Where each mesh's elements begin in `mesh`, and where the last one's end. Lids follow.
  std::vector<Counts> starts{{}};
  Marks has_shapes;  ///< By operand. One that has none moves with the surface that it meets.
  std::vector<DotLayers> layers;  ///< By operand, as it came.
  Mesh mesh;
  Dots welded_away;
  Polygons turned;  ///< They were flipped, to agree with their shells.
  Lattice lattice;
  std::vector<LatticePoint> dots;

  std::vector<Triangle> triangles;
  Polygons polygons;                 ///< By triangle, and so in order.
  std::vector<TriangleSide> across;  ///< Valid where just two sides meet, in opposite directions.
  std::vector<ShellId> shell_ids;
  std::vector<OperandShell> shells;  ///< In the order of the operands.

  /// More sides run one way along these than the other.
  Edges open_edges() const;

 private:
  /// A side that none runs against.
  struct OpenSide {
    Arrow arrow;
    TriangleId triangle;
    bool is_alone = true;  ///< No other side lies along it.
  };

  void link(Progress* progress);
  void find_shells(DisjointSets<TriangleId>& sets, std::span<const TriangleId> tangles,
                   Progress* progress);
  bool weld_open_shells(const Progress* progress);
  bool turn_stray_faces(Progress* progress);
  Marks add_lids(const Progress* progress);
  bool split_at_fins(const Marks& sheets);
  Polygons open_faces() const;
  void triangulate(Progress* progress);

  std::vector<OpenSide> open_sides_;
  /// By polygon, if any shell was split: only those of one group are linked.
  std::vector<std::uint32_t> groups_;
};

}  // namespace ved::ops
