#pragma once

#include "ops/rig/bones.hpp"
#include "ved/geometry/box_tree.hpp"

namespace ved::ops::rigging {

/// The triangles of some pieces, to be found by place.
struct TriangleTree {
  TriangleTree(const Figure& figure, std::vector<PointTriple> listed, const Progress* progress);

  std::vector<PointTriple> triangles;
  BoxTree tree;
};

/// Gives the points of a piece weights that pass smoothly from one joint to the next.
void bend_piece(const Figure& figure, PieceId piece, const Skeleton& skeleton,
                std::span<const Bone> bones, std::span<SkinWeights> weights,
                const Progress* progress);

}  // namespace ved::ops::rigging
