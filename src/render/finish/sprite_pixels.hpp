#pragma once

#include "render/finish/facets.hpp"
#include "ved/render/finish.hpp"

namespace ved::render {

/// For each square of `side` by `side` samples, the place of the one sample that stands for it in a
/// sprite. Thin lines and small spots stay, and keep their size wherever they lie between pixels.
/// Spots also keep the sizes that are `known`, and those that are like none of them are added.
std::vector<std::uint32_t> sprite_samples(const Facets& facets, const FacetMap& map,
                                          const Image& samples, int side,
                                          std::vector<SpotSize>& known);

}  // namespace ved::render
