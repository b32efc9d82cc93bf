#pragma once

#include <algorithm>
#include <limits>

#include "ops/geometry.hpp"
#include "ved/model/error.hpp"

namespace ved::ops {

/// Inset and bevel move corners in step with their amount. This finds the amount at which a side
/// would shrink to nothing, beyond which its face turns inside out.
class OffsetLimit {
 public:
  explicit OffsetLimit(double amount) : amount_(amount) {}

  /// Takes one side as it is, and as it would be.
  void add(const Vec3& before, const Vec3& after) {
    const double shrinkage = glm::dot(before - after, before);
    if (shrinkage > 0) limit_ = std::min(limit_, amount_ * glm::dot(before, before) / shrinkage);
  }

  void require_met() const {
    if (amount_ >= limit_ * (1 - 1e-9)) {
      fail("the amount must be less than {:.6g} here, where an edge shrinks to nothing", limit_);
    }
  }

 private:
  double amount_;
  double limit_ = std::numeric_limits<double>::infinity();
};

/// Throws an Error if a face that has shrunk to `after` now crosses itself or is turned over.
inline void require_untangled(const Mesh& mesh, PolygonId face, const Outline& after) {
  const Outline before(mesh, face);
  if (glm::dot(area_vector(before), area_vector(after)) < 0 ||
      (!is_convex(after) && crosses_itself(after) && !crosses_itself(before))) {
    fail("the amount is too large for the narrowest part of polygon {}", face.value);
  }
}

}  // namespace ved::ops
