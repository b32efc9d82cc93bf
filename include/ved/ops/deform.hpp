#pragma once

#include <functional>
#include <optional>

#include "ved/ops/elements.hpp"

namespace ved::ops {

/// Where each point of space goes.
using Deformation = std::function<Vec3(const Vec3&)>;

/// The line through the middle of a box, along an axis. A deformation leaves its low end in place.
class Spine {
 public:
  /// Throws an Error if the box has no length along the axis.
  Spine(const Bounds& box, Axis axis);

  /// Curls the spine into an arc of the same length.
  Deformation bend(Axis toward, double degrees) const;

  /// These grow evenly along the spine, to their full amount at its high end.
  Deformation twist(double degrees) const;
  Deformation taper(double factor) const;

 private:
  double share_of(const Vec3& point) const { return (point - root_)[index_of(axis_)] / length_; }

  Axis axis_;
  Vec3 root_;
  double length_;
};

void deform(Mesh& mesh, const Dots& dots, const Deformation& deformation,
            Progress* progress = nullptr);

struct Jitter {
  double amount = 20;  ///< The farthest that a dot goes.
  std::uint64_t seed = 1;
  std::optional<Axis> axis;  ///< Without one, dots go any way.
};

/// Moves each dot at random, the same way on every system. Dots in one place move together.
void jitter(Mesh& mesh, const Dots& dots, const Jitter& how, Progress* progress = nullptr);

}  // namespace ved::ops
