#pragma once

#include <optional>

#include "ved/base/error.hpp"
#include "ved/model/scene.hpp"

namespace ved::io {

/// Between the editor's axes and a .V10 file's. It is a half turn, so it is its own inverse.
inline Vec3 swap_v10_axes(const Vec3& point) { return {0 - point.x, point.z, point.y}; }

/// Makes a scene of one object fit 16-bit integers and the default palette, and says how.
void fit_to_v10(Scene& scene, bool may_scale, Notes& losses);

}  // namespace ved::io
