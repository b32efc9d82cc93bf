#pragma once

#include "ved/ops/decimate.hpp"

namespace ved::ops {

/// By dot, how a part's faces hang together.
struct Welding {
  Dots targets;  ///< The dot that stands for all in its place.
  Marks fixed;   ///< Whether a polygon that is to stay is joined to it.
};

Welding welding_of(const Decimated& part, const Progress* progress);

}  // namespace ved::ops
