#pragma once

#include "ops/tidy/reduce/polyhedron.hpp"

namespace ved::ops::reduction {

struct Symmetry {
  Mirror plane;
  std::vector<BodyId> twins;  ///< For each body, the one that is its mirror image, if any is.
};

/// The upright or level plane in which most of the surface has an image, in shape and in color.
Symmetry symmetry_of(const Polyhedron& shape, std::span<const Vec3> colors,
                     const Progress* progress);

/// Leaves one of each pair of twins, and one half of each body that is its own twin. Whatever is
/// then done to those happens to their images too.
void fold(Polyhedron& shape, const Symmetry& symmetry, const Progress* progress);

}  // namespace ved::ops::reduction
