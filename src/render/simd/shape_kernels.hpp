#pragma once

#include <span>

#include "render/pipeline/cluster.hpp"

namespace ved::render {

/// The four corners of a block of quads.
using CornerBlock = std::array<DotBlock, 4>;

enum class QuadKind : std::int32_t {
  other,
  flat,    ///< And convex.
  folded,  ///< Plainly warped and convex, so that it is a fan of two triangles.
};

struct MeasureBlock {
  Block<std::int32_t> kind;
  /// Of a flat quad, and nothing; or of a folded one's two triangles.
  std::array<std::array<Block<float>, 3>, 2> normals;
};

/// Measures the most common polygon without the general case's loops.
void measure_quads(std::span<const CornerBlock> quads, MeasureBlock* measures);

}  // namespace ved::render
