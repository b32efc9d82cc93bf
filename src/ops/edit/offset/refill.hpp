#pragma once

#include <functional>

#include "ops/edit/offset/plan.hpp"
#include "ops/rewrite.hpp"

namespace ved::ops {

/// Faces of one flat, and the polygons that take their place.
struct Refill {
  Polygons faces;
  std::vector<Dots> outlines;
};

/// An offset heeds only the border of a flat, so it can pass over the seams within. This divides as
/// little as it can of each flat anew, so that no polygon is left folded. `outline_of` gives a
/// face's outline after the offset, in the dots of `rewrite`.
std::vector<Refill> refill_flats(const OffsetPlan& plan, const Rewrite& rewrite,
                                 const std::function<Dots(PolygonId)>& outline_of);

}  // namespace ved::ops
