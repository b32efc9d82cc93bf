#pragma once

#include <array>
#include <span>

#include "ved/base/ids.hpp"
#include "ved/base/vector.hpp"

namespace ved {

/// Where a new dot comes from: one dot, a place between two or among three, or the mean of several.
class DotOrigin {
 public:
  DotOrigin(DotId dot) : few_{dot}, count_(1) {}
  DotOrigin(DotId a, DotId b, double share_of_b)
      : few_{a, b}, shares_(1 - share_of_b, share_of_b, 0), count_(2) {}
  /// The shares add up to 1. Outside the triangle, some are negative.
  DotOrigin(const std::array<DotId, 3>& corners, const Vec3& shares)
      : few_(corners), shares_(shares), count_(3) {}
  DotOrigin(std::span<const DotId> dots) : several_(dots), count_(dots.size()) {}

  std::size_t size() const { return count_; }
  DotId dot(std::size_t i) const { return several_.empty() ? few_[i] : several_[i]; }
  double share(std::size_t i) const {
    return several_.empty() ? shares_[static_cast<int>(i)] : 1 / static_cast<double>(count_);
  }

 private:
  std::array<DotId, 3> few_;
  Vec3 shares_{1, 0, 0};
  std::span<const DotId> several_;
  std::size_t count_;
};

}  // namespace ved
