#pragma once

#include "ops/tracing/pixel_art.hpp"

namespace ved::ops::tracing {

/// Cuts facets into patches with smooth borders. It adds at most `allowance` polygons, wherever
/// they make the surface look most like its textures. The facets of a polygon follow one another.
void trace_patches(std::span<TracedFacet* const> facets, std::size_t allowance, Progress* progress);

}  // namespace ved::ops::tracing
