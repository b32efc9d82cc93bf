#pragma once

#include <polyclipping/clipper.hpp>

#include "ops/shapes/relief/flattening.hpp"

namespace ved::ops::flat {

/// Outlines in Clipper's whole numbers.
using Area = ClipperLib::Paths;

void add_outlines(Area& all, const Area& more);

/// In the same whole numbers.
Bounds area_bounds(const Area& area);

/// Combines areas with Clipper, which cannot be stopped. It therefore keeps account of the work,
/// and throws an Error before there is too much.
class Clipping {
 public:
  /// The precision suits what lies within `visible`.
  Clipping(const Bounds& visible, Progress* progress);

  ClipperLib::Path path_of(const Ring& ring) const;
  Ring ring_of(const ClipperLib::Path& path) const;

  /// What the outlines fill. The result has its inside on the left, and no crossings.
  Area united(const Area& outlines, FillRule rule = FillRule::nonzero);
  Area intersection(const Area& area, const Area& other);
  Area difference(const Area& area, const Area& other);

  void spend(std::size_t steps);

 private:
  Area combined(ClipperLib::ClipType how, const Area& subject, const Area& other,
                FillRule rule = FillRule::nonzero);

  double unit_;
  Vec2 origin_;
  Progress* progress_;
  std::size_t steps_ = 0;
};

}  // namespace ved::ops::flat
