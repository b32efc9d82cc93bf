#pragma once

#include "ops/tracing/facets.hpp"
#include "ops/tracing/tiling.hpp"

namespace ved::ops::tracing {

/// A facet, and what becomes of it.
struct TracedFacet {
  const Mesh* mesh = nullptr;
  TexturedFacet facet;
  Tiling tiling;
  bool joins_partner = false;  ///< Two triangles become one quad, even if that is not cut.
};

/// The side of the squares of one color that a picture consists of, as an enlarged one does.
int pixel_size_of(const Image& image);

/// Cuts all facets of one texture exactly along its pixels, and returns the polygons that this
/// adds. Nothing if what they show is no pixel art, or needs more than `allowance`.
std::optional<std::size_t> trace_pixel_art(std::span<TracedFacet* const> facets, int pixel_size,
                                           std::size_t allowance, const Progress* progress);

}  // namespace ved::ops::tracing
