#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>

namespace ved::ops {

/// Where a shape was too thin for the full width of a bevel, a border or a wall.
struct Narrowing {
  std::size_t dots = 0;  ///< How many new dots stopped short.
  double least_width = std::numeric_limits<double>::infinity();

  void add(const Narrowing& more) {
    dots += more.dots;
    least_width = std::min(least_width, more.least_width);
  }
};

}  // namespace ved::ops
