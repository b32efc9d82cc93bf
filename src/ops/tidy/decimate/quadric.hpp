#pragma once

#include "ved/geometry/math.hpp"

namespace ved::ops {

/// The weighted sum of a point's squared distances to some planes, as Garland and Heckbert keep it:
/// p A p + 2 b p + c, with a symmetric A.
class Quadric {
 public:
  Quadric() = default;
  Quadric(const Plane& plane, double weight)
      : Quadric(plane.normal, -glm::dot(plane.normal, plane.point), weight) {}

  /// For the square of `normal` p + `offset`, where `normal` may have any length.
  Quadric(const Vec3& normal, double offset, double weight) {
    diagonal_ = normal * normal * weight;
    others_ = Vec3(normal.y * normal.z, normal.x * normal.z, normal.x * normal.y) * weight;
    linear_ = normal * offset * weight;
    constant_ = offset * offset * weight;
  }

  Quadric& operator+=(const Quadric& other) {
    diagonal_ += other.diagonal_;
    others_ += other.others_;
    linear_ += other.linear_;
    constant_ += other.constant_;
    return *this;
  }

  double weight() const { return diagonal_.x + diagonal_.y + diagonal_.z; }

  double error_at(const Vec3& point) const {
    return std::max(0.0, glm::dot(point, matrix(0) * point + 2.0 * linear_) + constant_);
  }

  /// The point of least error. Along a flat or a crease, where many tie, it stays near `start`.
  Vec3 best_near(const Vec3& start) const {
    if (weight() <= 0) return start;
    return start - glm::inverse(matrix(1e-4 * weight())) * (matrix(0) * start + linear_);
  }

  /// The way in which a point gives most easily to a push. It needs a cost in every direction.
  Vec3 yielding_to(const Vec3& push) const { return glm::inverse(matrix(0)) * push; }

 private:
  Mat3 matrix(double stiffness) const {
    const Vec3 diagonal = diagonal_ + stiffness;
    return {diagonal.x, others_.z, others_.y, others_.z, diagonal.y,
            others_.x,  others_.y, others_.x, diagonal.z};
  }

  Vec3 diagonal_{0};
  Vec3 others_{0};
  Vec3 linear_{0};
  double constant_ = 0;
};

}  // namespace ved::ops
