#pragma once

#include <optional>

#include "ved/geometry/math.hpp"

namespace ved {

/// If a map only turns, mirrors and scales evenly, the rotation that takes each axis to its line.
std::optional<Mat3> rotation_in(const Mat3& linear);

/// A scaling along three axes at right angles, which keeps volumes.
struct Stretch {
  Mat3 axes{1};
  Vec3 factors{1};

  Mat3 matrix() const;
  Stretch inverse() const { return {axes, 1.0 / factors}; }
};

/// Any map that is not flat turns, mirrors and scales evenly, and then does this.
Stretch stretch_in(const Mat3& linear);

}  // namespace ved
