#pragma once

#include <imgui.h>

#include <array>

#include "gui/backend/bitmaps.hpp"

namespace ved::gui {

/// Dear ImGui makes everything of these: panels, letters, lines and the views' pictures. Color and
/// texture run evenly between the corners.
struct PanelTriangle {
  std::array<ImDrawVert, 3> corners;  ///< In pixels.
  PixelBox box;                       ///< It is cut to these.
  const Bitmap* bitmap = nullptr;
};

/// The pixels of `limit` whose centers lie within the corners' extent.
PixelBox pixels_around(const std::array<ImDrawVert, 3>& corners, const PixelBox& limit);

/// Whether its part in the box may show any of its bitmap's changes.
bool shows_changes(const PanelTriangle& triangle, const PixelBox& box);

/// Blends it over `pixels`, which are the rows of `box`. It covers pixels by the rule of the
/// model's polygons, so neighbors leave no crack and blend no pixel twice.
void paint_triangle(const PanelTriangle& triangle, const PixelBox& box, Pixel* pixels);

}  // namespace ved::gui
