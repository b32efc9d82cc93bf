#pragma once

#include <cmath>
#include <random>

namespace ved::ops {

/// From -1 to 1. The standard fixes the generator's numbers, but not those of its distributions.
inline double signed_share(std::mt19937_64& random) {
  return std::ldexp(static_cast<double>(random() >> 11), -52) - 1;
}

}  // namespace ved::ops
