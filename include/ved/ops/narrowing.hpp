#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>

namespace ved::ops {

/// Where a shape was too thin for the full width of a bevel, a border or a wall. Tools add to it.
struct Narrowing {
  std::size_t dots = 0;  ///< How many new dots stopped short.
  double least_width = std::numeric_limits<double>::infinity();
  bool has_room = false;  ///< Whether any part got the full width.
  double limit = 0;       ///< The width at which the last part closed.
  std::size_t spared_dots =
      0;  ///< Those that a bevel left sharp, as no clean surface is around them.

  void add(const Narrowing& more) {
    dots += more.dots;
    least_width = std::min(least_width, more.least_width);
    has_room = has_room || more.has_room;
    spared_dots += more.spared_dots;
    limit = std::max(limit, more.limit);
  }
};

}  // namespace ved::ops
