#pragma once

#include "ops/tracing/texels.hpp"

namespace ved::ops::tracing {

/// The ways to divide a picture into patches, from many down to one.
class Segmentation {
 public:
  /// Only the cells that are `inside` count. There must be one.
  Segmentation(Image cells, Marks inside);

  /// For each border that is worth a polygon, how much better it makes the picture.
  std::vector<float> gains() const;

  /// Each cell in the color of its patch, with only the borders that gain more than `least`. Cells
  /// outside belong to the nearest patch. Nothing if there is no such border.
  std::optional<Image> patches(float least) const;

 private:
  using Region = Id<struct SegmentTag>;

  struct Merge {
    Region first;
    Region second;
    float loss = 0;  ///< Never less than that of the merges that made its regions.
  };

  void find_first_regions();
  void merge_regions();
  void straighten(std::vector<Region>& regions) const;
  void spread_outward(std::vector<Region>& regions) const;
  std::vector<Pixel> colors_of(std::span<const Region> regions) const;

  Image cells_;
  Marks inside_;
  std::vector<Look> looks_;  ///< For each cell that is inside, like the next.
  std::vector<Region> regions_;
  std::size_t region_count_ = 0;
  std::vector<Merge> merges_;
};

}  // namespace ved::ops::tracing
