#pragma once

#include <limits>

#include "ved/geometry/polygon.hpp"

namespace ved::ops {

/// Inset and bevel move corners in step with their amount. This finds the amount at which a face
/// would begin to turn inside out: a side shrinks to nothing, or a corner runs into a side.
class OffsetLimit {
 public:
  explicit OffsetLimit(double amount) : amount_(amount) {}

  /// Takes one side as it is, and as it would be.
  void add_side(const Vec3& before, const Vec3& after);

  /// The same for a face, corner by corner. Add its sides first.
  void add_face(PolygonId face, const Outline& before, const Outline& after);

  /// Throws BeyondLimit.
  void require_met() const;

 private:
  double amount_;
  double limit_ = std::numeric_limits<double>::infinity();
  PolygonId narrow_face_;  ///< Valid if a corner sets the limit.
};

}  // namespace ved::ops
