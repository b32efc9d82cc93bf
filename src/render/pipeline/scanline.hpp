#pragma once

#include <span>
#include <vector>

#include "render/pipeline/canvas.hpp"

namespace ved::render {

/// A flat polygon's nearness at any pixel.
struct NearnessPlane {
  Vec3 anchor;    ///< A point of it on the screen.
  Vec2 gradient;  ///< Per pixel.

  double at(double x, double y) const {
    return anchor.z + gradient.x * (x - anchor.x) + gradient.y * (y - anchor.y);
  }
};

/// The scanline filler in its general form, for any outline: concave, crossed or with many corners.
/// simd/faces.cpp is the same method for eight convex quads at a time, and covers the same pixels.
class ScanlineFiller {
 public:
  void fill(Canvas& canvas, std::span<const Vec3> outline, const NearnessPlane& plane, Tag tag,
            Pixel color);

 private:
  std::vector<std::vector<int>> crossings_;  ///< For each row of the canvas.
  std::vector<Span> spans_;
};

}  // namespace ved::render
