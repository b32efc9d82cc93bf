#pragma once

#include "ved/io/formats.hpp"

namespace ved {

/// A `FaceOrdering` that groups faces by color, unless the scene's own order draws right without
/// sorting and grouping would spoil that. It tells by drawing small pictures of both.
FaceOrder keeping_draw_order(const Scene& scene, FaceOrder by_color);

}  // namespace ved
