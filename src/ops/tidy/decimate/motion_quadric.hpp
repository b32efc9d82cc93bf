#pragma once

#include "ops/tidy/decimate/quadric.hpp"
#include "ved/base/progress.hpp"
#include "ved/model/mesh.hpp"

namespace ved::ops {

/// What it costs the poses to put a vertex somewhere, after Hoppe's "New Quadric Metric for
/// Simplifying Meshes with Appearance Attributes" (1999). Within a triangle, each coordinate of a
/// shape's offset is a linear function of place. The cost is how much the triangles that a vertex
/// stands for disagree on its offset. So a flag that is flat at rest keeps the dots that it waves
/// with, and a piece that only moves as a whole costs no more than a still one.
class MotionQuadric {
 public:
  /// More shapes than this are mixed into so many.
  static constexpr std::size_t pose_count = 4;
  using Offsets = std::array<Vec3, pose_count>;

  MotionQuadric() = default;
  MotionQuadric(const std::array<Vec3, 3>& corners, const std::array<Offsets, 3>& offsets,
                double weight);

  MotionQuadric& operator+=(const MotionQuadric& other);

  /// The cost of each place, given the offsets that suit it best.
  Quadric by_place() const;

 private:
  struct Linear {
    Vec3 gradient{0};
    double constant = 0;
  };

  Quadric squares_;
  std::array<Linear, 3 * pose_count> sums_{};
  double weight_ = 0;
};

/// For each dot, its offsets in a few mixes of the mesh's shapes. Random signs keep one shape from
/// canceling another, so a mix bends wherever any of its shapes does.
std::vector<MotionQuadric::Offsets> mixed_offsets(const Mesh& mesh, const Progress* progress);

}  // namespace ved::ops
