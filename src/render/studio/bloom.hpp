#pragma once

#include "render/finish/facets.hpp"

namespace ved::render {

/// Lays a halo around what glows. The map may be finer than the image.
void add_bloom(Image& image, const FacetMap& map, const Facets& facets, const Palette& palette);

}  // namespace ved::render
