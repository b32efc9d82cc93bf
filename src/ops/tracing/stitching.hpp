#pragma once

#include "ops/tracing/pixel_art.hpp"

namespace ved::ops::tracing {

/// The mesh with each textured polygon replaced by the tiles of its facets, which are in the order
/// of the polygons. A dot that a tile has on an edge goes into all faces along that edge.
TracedMesh stitched(const Mesh& mesh, std::span<TracedFacet> facets, const Progress* progress);

}  // namespace ved::ops::tracing
