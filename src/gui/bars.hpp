#pragma once

#include "gui/ui.hpp"

namespace ved::gui {

/// Along the top: what clicks select, how the model is shown, snapping and spin.
void draw_toolbar(Ui& ui, const ImRect& box);
float toolbar_height(float width);

/// Down the left: the mouse tools.
void draw_tool_strip(Ui& ui, const ImRect& box);

/// Along the bottom: what the mouse and keys do now, the counts, the cursor and the frame time.
void draw_status_line(Ui& ui, const ImRect& box);

/// The last note or error, at the foot of `box`.
void draw_message(Ui& ui, const ImRect& box);

}  // namespace ved::gui
