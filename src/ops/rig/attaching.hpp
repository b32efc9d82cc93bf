#pragma once

#include "ops/rig/figure.hpp"
#include "ved/model/skin.hpp"

namespace ved::ops::rigging {

/// Binds the pieces whose points have no weights yet to what they touch, or else to what is
/// nearest. At least one piece with a face must have weights.
void attach_loose_pieces(const Figure& figure, std::span<SkinWeights> weights,
                         const Progress* progress);

}  // namespace ved::ops::rigging
