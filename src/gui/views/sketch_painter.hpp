#pragma once

#include "gui/backend/imgui_versions.hpp"
#include "ved/workbench/sketch.hpp"

namespace ved::gui {

/// Draws the marks into the current window, over a picture whose corner is at `origin`.
void paint_sketch(const Sketch& marks, const ImVec2& origin);

}  // namespace ved::gui
