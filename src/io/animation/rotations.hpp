#pragma once

#include <optional>

#include "ved/geometry/turning.hpp"

namespace ved::io {

/// The degrees for `rotation_xyz`. Of the many that give this rotation, those nearest to `near`.
Vec3 angles_of(const Mat3& rotation, const Vec3& near = Vec3(0));

/// If a map only turns, mirrors and scales evenly, the rotation that takes each axis to its line.
std::optional<Mat3> rotation_in(const Mat3& linear);

}  // namespace ved::io
