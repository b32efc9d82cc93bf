#pragma once

#include <span>
#include <vector>

#include "ops/solid/exact/big_int.hpp"
#include "ved/base/ids.hpp"

namespace ved::ops {

/// Three dots, counter-clockwise. Side i runs from corner i to the next.
using Triangle = std::array<DotId, 3>;
using TriangleId = Id<struct TriangleTag>;

/// The point `scaled` / `weight`, whose weight is positive.
struct RationalPoint {
  std::array<BigInt, 3> scaled;
  BigInt weight;
};

/// Dots on a lattice, followed by the points where their edges and planes meet. A point is kept as
/// its recipe and a rough place, and is only worked out where that place leaves a doubt.
class ExactPoints {
 public:
  explicit ExactPoints(std::span<const LatticePoint> dots) : dots_(dots) {}

  std::size_t size() const { return dots_.size() + made_.size(); }
  const LatticePoint& dot(DotId id) const { return dots_[id]; }
  LatticePlane plane(const Triangle& corners) const {
    return {dots_[corners[0]], dots_[corners[1]], dots_[corners[2]]};
  }

  /// The edge's ends must lie on opposite sides of the plane.
  DotId add_crossing(Edge edge, const LatticePlane& plane);

  /// The planes must meet in one point.
  DotId add_meeting(const std::array<LatticePlane, 3>& planes);

  /// Within a hundredth of a step.
  Vec3 rough(DotId id) const {
    return id < dots_.size() ? Vec3(dots_[id]) : made_[id - dots_.size()].rough;
  }
  RationalPoint exact(DotId id) const;

  /// 1 for a left turn as seen from the tip of the axis, -1 for a right one, and 0 for none.
  int turn(int axis, DotId a, DotId b, DotId c) const;

 private:
  struct Made {
    Vec3 rough;
    Edge edge;                    ///< Not valid for a meeting.
    std::array<Wide, 2> heights;  ///< Of the edge's ends, without their signs.
    std::size_t meeting = 0;
  };

  std::span<const LatticePoint> dots_;
  std::vector<Made> made_;
  std::vector<RationalPoint> meetings_;
};

/// The middle of three points.
class Centroid {
 public:
  Centroid(const ExactPoints& points, const Triangle& corners)
      : points_(points),
        corners_(corners),
        rough_((points.rough(corners[0]) + points.rough(corners[1]) + points.rough(corners[2])) /
               3.0) {}

  const Vec3& rough() const { return rough_; }

  /// 1 in front of the plane, -1 behind it, and 0 in it.
  int side_of(const LatticePlane& plane) const;

 private:
  const ExactPoints& points_;
  Triangle corners_;
  Vec3 rough_;
};

}  // namespace ved::ops
