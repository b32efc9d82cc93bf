#pragma once

#include "workbench/tools/transform_gesture.hpp"

namespace ved {

/// With a kind, it also shows that gizmo.
std::unique_ptr<Tool> make_select_tool(std::optional<TransformKind> gizmo);
std::unique_ptr<Tool> make_dot_tool();
std::unique_ptr<Tool> make_cursor_tool();
std::unique_ptr<Tool> make_polygon_tool();
std::unique_ptr<Tool> make_cut_tool();
std::unique_ptr<Tool> make_paint_tool();
std::unique_ptr<Tool> make_eyedropper_tool();

}  // namespace ved
