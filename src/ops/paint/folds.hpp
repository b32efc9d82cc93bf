#pragma once

#include "ved/geometry/math.hpp"

namespace ved::ops {

/// Whether two neighbors, given by their unit normals, meet at less than 35 degrees. They then look
/// like one surface.
inline bool is_gentle_fold(const Vec3& one, const Vec3& other) {
  return glm::dot(one, other) > 0.82;
}

}  // namespace ved::ops
