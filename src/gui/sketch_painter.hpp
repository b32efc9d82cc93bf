#pragma once

#include "gui/imgui_versions.hpp"
#include "ved/editor/sketch.hpp"

namespace ved::gui {

/// Draws the marks into the current window, over a picture whose corner is at `origin`.
void paint_sketch(const Sketch& marks, const ImVec2& origin);

}  // namespace ved::gui
