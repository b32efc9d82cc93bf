#pragma once

#include <optional>

#include "ops/rig/body.hpp"

namespace ved::ops::rigging {

/// A stretch of a limb, in shares of its length.
struct Stretch {
  double from = 0;
  double to = 1;
};

/// A line through the middle of a limb, from the trunk outward.
class LimbAxis {
 public:
  /// It takes two points or more, and evens out the steps of the grid.
  explicit LimbAxis(std::vector<Vec3> points);

  double length() const { return distances_.back(); }
  Vec3 at(double share) const;
  Vec3 direction_at(double share) const;

  /// Of the nearest point.
  double share_of(const Vec3& point) const;

  /// Where the limb is clearly bent, if it is. A bow of less than `slack` may be only a bulge.
  std::optional<double> corner(Stretch within, double slack) const;

  /// Where one piece of the limb ends and the next begins: the place that is nearest to `usual`.
  std::optional<double> seam(const Body& body, Stretch within, double usual) const;

  /// The best place for a joint: a seam, or else the nearest dots, at which the limb can bend.
  double joint_near(const Body& body, Stretch within, double usual) const;

 private:
  std::vector<Vec3> points_;
  std::vector<double> distances_;
};

/// The middle of a limb's cross-section. It stays as it is where the limb opens into the body.
Vec3 centered(const Voxels& depths, Vec3 point, const Vec3& direction);

/// The last place on a ray that is at least this deep, within `limit`.
Vec3 advanced(const Voxels& depths, Vec3 point, const Vec3& direction, double depth, double limit);

}  // namespace ved::ops::rigging
