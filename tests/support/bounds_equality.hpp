#pragma once

#include <ostream>

#include "ved/base/text.hpp"
#include "ved/geometry/math.hpp"

namespace ved {

inline bool operator==(const Bounds& one, const Bounds& other) {
  return one.min == other.min && one.max == other.max;
}

inline void PrintTo(const Bounds& box, std::ostream* out) {
  *out << to_text(box.min) << " to " << to_text(box.max);
}

}  // namespace ved
