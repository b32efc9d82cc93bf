#pragma once

#include "ops/tidy/decimate/motion_quadric.hpp"
#include "ops/tidy/decimate/surface.hpp"

namespace ved::ops {

using DetailId = Id<struct DetailTag>;

/// A separate piece or a patch of color that is worth keeping, however small it is.
struct Detail {
  std::size_t triangles = 0;
  std::size_t fewest = 0;  ///< With so few, it stays as it is until nothing else is left to take.
  double area = 0;
  double true_area = 0;
  double area_weight =
      0;  ///< What each unit between the two costs. Zero unless it is a small patch.
};

/// How much each part of a surface matters to its looks.
struct Salience {
  Vec3 origin{0};                      ///< Quadrics measure from here, which keeps their digits.
  std::vector<Quadric> quadrics;       ///< By vertex: what moving it would cost.
  std::vector<MotionQuadric> motions;  ///< The same in poses. Empty if there are no shapes.
  std::vector<Detail> details;
  std::vector<std::array<DetailId, 2>>
      details_of;  ///< By triangle: its piece and its patch, if any.
};

Salience salience_of(const Surface& surface, const Palette& palette, std::size_t budget,
                     Progress* progress);

}  // namespace ved::ops
