#pragma once

#include "render/overlay/stroker.hpp"

namespace ved::render {

/// 1 where a cluster's dots are far apart on the screen, falling to 0 where they crowd.
float clarity_of(const Stroker& stroker, const VisibleCluster& visible);

/// A dot has a rim, so that it shows on any color.
struct DotStyle {
  Rgb color;
  Rgb rim{12, 12, 16};
  double size = 5;  ///< In line widths.

  bool covered_too = false;
};

/// One dot of the stroker's current cluster. Its core waits until all rims are drawn.
void stroke_handle(Stroker& stroker, const VisibleCluster& visible, LocalDot dot,
                   const DotStyle& style);

/// Tints the pixels that show selected polygons or objects, and outlines them.
void highlight_areas(Stroker& stroker);
void highlight_edges(Stroker& stroker, const VisibleCluster& visible);
void highlight_dots(Stroker& stroker, const VisibleCluster& visible);

}  // namespace ved::render
