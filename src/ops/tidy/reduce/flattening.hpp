#pragma once

#include "ops/tidy/reduce/polyhedron.hpp"

namespace ved::ops::reduction {

/// One Gauss-Newton step toward the nearest places at which the facets are flat. A vertex moves in
/// proportion to its mobility, so not at all if that is zero. More iterations come nearer.
void flatten(Polyhedron& shape, std::span<const FacetId> facets, std::span<const double> mobilities,
             int iterations);

}  // namespace ved::ops::reduction
