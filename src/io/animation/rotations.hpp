#pragma once

#include "ved/geometry/stretch.hpp"
#include "ved/geometry/turning.hpp"

namespace ved::io {

/// The degrees for `rotation_xyz`. Of the many that give this rotation, those nearest to `near`.
Vec3 angles_of(const Mat3& rotation, const Vec3& near = Vec3(0));

/// Whether a map keeps the axes at right angles, and so is a scaling and then a rotation.
bool is_without_shear(const Mat3& linear);

}  // namespace ved::io
