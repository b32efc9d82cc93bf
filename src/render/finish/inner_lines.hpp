#pragma once

#include "render/finish/facets.hpp"
#include "ved/render/finish.hpp"

namespace ved::render {

/// Marks the pixels of the lines within the model's silhouette, which are `width` pixels wide. One
/// of width 1 lies on the farther side. `camera` has the map's size.
std::vector<char> inner_lines(const Facets& facets, const FacetMap& map, const Camera& camera,
                              Outlined outlined, int width);

}  // namespace ved::render
