#pragma once

#include "ops/shapes/relief/clipping.hpp"

namespace ved::ops::flat {

/// An area with an even coat of paint.
struct Coat {
  Area area;
  Rgb color;
  double opacity = 1;
};

using Coats = std::vector<Coat>;

/// How the coats look when each is laid over those before it. The results do not overlap, and
/// there is one for each color and opacity.
Coats composited(const Coats& coats, Clipping& clipping);

/// What shows of them through a mask whose own coats do not overlap.
Coats masked(const Coats& coats, const Coats& mask, Mask::Kind kind, Clipping& clipping);

/// Coats that do not overlap, made opaque as they look on white. Those that hardly show there go.
Coats on_white_paper(Coats coats, Clipping& clipping);

}  // namespace ved::ops::flat
