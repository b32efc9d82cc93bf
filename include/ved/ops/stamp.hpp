#pragma once

#include <functional>

#include "ved/ops/pixel_paint.hpp"

namespace ved::ops {

inline constexpr int max_stamp_side = 256;

/// A picture with a pixel for each cell, and at most 32 colors. Each pixel is opaque or clear.
/// Without a number of rows it keeps its size, or is made to fit into 64 by 64.
Image stamp_of(const Image& picture, std::optional<int> rows = {});

/// Where a stamp's pixels fall on a grid. Its middle is on the cell under `at`, and it is turned to
/// the ways along the grid that are nearest to `right` and `up`.
class StampPlace {
 public:
  StampPlace(const CellGrid& grid, Size size, const Vec3& at, const Vec3& right, const Vec3& up);

  Cell cell_of(int x, int y) const { return top_left_ + across_ * x + down_ * y; }
  CellRange cells() const;

 private:
  Size size_;
  Cell across_{0};
  Cell down_{0};
  Cell top_left_{0};
};

/// The stamp on a spot's face, and on those around it that face the same way.
Painting stamped(Canvas& canvas, PolygonId face, const Image& stamp, const StampPlace& place,
                 const std::function<ColorIndex(Rgb)>& index_of_color);

}  // namespace ved::ops
