#pragma once

#include "ops/edit/offset/wavefront.hpp"

namespace ved::ops {

/// Adds a conflict for each side of a flat's border that a wavefront turns around, and for each
/// corner that it runs into a side. A flat is one face, or several with seams between them.
void find_collisions(const OffsetPlan& plan, const Wavefront& wavefront,
                     std::span<const PolygonId> flat, Conflicts& conflicts);

}  // namespace ved::ops
