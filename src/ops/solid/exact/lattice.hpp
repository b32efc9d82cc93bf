#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "ved/geometry/math.hpp"

namespace ved::ops {

__extension__ using Wide = __int128;
using LatticePoint = glm::vec<3, std::int64_t>;

inline int sign_of(Wide value) { return value > 0 ? 1 : value < 0 ? -1 : 0; }
inline Wide magnitude(Wide value) { return value < 0 ? -value : value; }

/// Whole-number coordinates of 40 bits for a box, so that a volume among them fits a `Wide`. The
/// step is a power of two, which leaves the coordinates of a modeling grid exact.
class Lattice {
 public:
  explicit Lattice(const Bounds& box) {
    const Vec3 reach = glm::max(box.size(), glm::abs(box.center()) / 1024.0);
    int exponent = 0;
    std::frexp(std::max({reach.x, reach.y, reach.z, 1e-30}), &exponent);
    const double quarter = std::ldexp(0.25, exponent);
    origin_ = glm::round(box.center() / quarter) * quarter;
    step_ = std::ldexp(1.0, exponent - 40);
  }

  LatticePoint snap(const Vec3& position) const {
    const Vec3 steps = (position - origin_) / step_;
    return {std::llrint(steps.x), std::llrint(steps.y), std::llrint(steps.z)};
  }
  Vec3 position(const Vec3& steps) const { return origin_ + steps * step_; }

  /// Dots that end up nearer than this are one.
  static constexpr int tolerance_steps = 1024;
  double tolerance() const { return tolerance_steps * step_; }

 private:
  Vec3 origin_{0};
  double step_ = 1;
};

/// Twice a triangle's area, as seen from the tip of an axis.
inline Wide area_along(int axis, const LatticePoint& a, const LatticePoint& b,
                       const LatticePoint& c) {
  const int right = (axis + 1) % 3;
  const int up = (axis + 2) % 3;
  return Wide{b[right] - a[right]} * (c[up] - a[up]) - Wide{b[up] - a[up]} * (c[right] - a[right]);
}

struct LatticePlane {
  LatticePlane(const LatticePoint& a, const LatticePoint& b, const LatticePoint& c)
      : point(a), normal{area_along(0, a, b, c), area_along(1, a, b, c), area_along(2, a, b, c)} {}

  /// The distance in front, times the normal's length.
  Wide height(const LatticePoint& other) const {
    return normal[0] * (other.x - point.x) + normal[1] * (other.y - point.y) +
           normal[2] * (other.z - point.z);
  }

  /// The axis that it faces most.
  int axis() const {
    const int better = magnitude(normal[1]) > magnitude(normal[0]) ? 1 : 0;
    return magnitude(normal[2]) > magnitude(normal[better]) ? 2 : better;
  }

  bool exists() const { return normal[0] != 0 || normal[1] != 0 || normal[2] != 0; }
  Vec3 rough_normal() const {
    return {static_cast<double>(normal[0]), static_cast<double>(normal[1]),
            static_cast<double>(normal[2])};
  }
  Vec3 unit_normal() const { return unit_or_zero(rough_normal()); }

  LatticePoint point;
  std::array<Wide, 3> normal;
};

/// The plane through two points that runs along an axis.
inline LatticePlane wall_along(int axis, const LatticePoint& a, const LatticePoint& b) {
  LatticePoint above = a;
  ++above[axis];
  return {a, b, above};
}

}  // namespace ved::ops
