#pragma once

#include "ops/tidy/reduce/polyhedron.hpp"

namespace ved::ops::reduction {

/// The unit normal of the polygon that a facet with these corners becomes.
Vec3 normal_of(const Polyhedron& shape, const Facet& facet, std::span<const Vec3> points);

/// Tells whether a facet would make a polygon that the check and the budget both allow.
class Inspector {
 public:
  Inspector(const Polyhedron& shape, const PolygonBudget& budget)
      : shape_(shape), convex_(budget.convex) {}

  /// `facing` is a unit normal that it must not turn away from.
  bool is_sound(const Facet& facet, std::span<const Vec3> points, const Vec3& facing);

 private:
  void lay_flat(const Facet& facet, std::span<const Vec3> points, const Vec3& normal);
  bool touches_itself(double gap) const;

  const Polyhedron& shape_;
  bool convex_;
  std::vector<Vec2> flat_;
};

}  // namespace ved::ops::reduction
