#pragma once

#include <optional>

#include "ved/geometry/turning.hpp"

namespace ved::io {

/// The degrees for `rotation_xyz`. Of the many that give this rotation, those nearest to `near`.
Vec3 angles_of(const Mat3& rotation, const Vec3& near = Vec3(0));

/// If a map only turns, mirrors and scales evenly, the rotation that takes each axis to its line.
std::optional<Mat3> rotation_in(const Mat3& linear);

/// Whether a map keeps the axes at right angles, and so is a scaling and then a rotation.
bool is_without_shear(const Mat3& linear);

/// A scaling along three axes at right angles, which keeps volumes.
struct Stretch {
  Mat3 axes{1};
  Vec3 factors{1};

  Mat3 matrix() const;
  Stretch inverse() const { return {axes, 1.0 / factors}; }
};

/// Any map that is not flat turns, mirrors and scales evenly, and then does this.
Stretch stretch_in(const Mat3& linear);

}  // namespace ved::io
