#include "workbench/tools/tools.hpp"

namespace ved {

std::unique_ptr<Tool> make_tool(ToolKind kind) {
  switch (kind) {
    case ToolKind::move:
      return make_select_tool(TransformKind::move);
    case ToolKind::rotate:
      return make_select_tool(TransformKind::rotate);
    case ToolKind::scale:
      return make_select_tool(TransformKind::scale);
    case ToolKind::dot:
      return make_dot_tool();
    case ToolKind::polygon:
      return make_polygon_tool();
    case ToolKind::cursor:
      return make_cursor_tool();
    case ToolKind::cut:
      return make_cut_tool();
    case ToolKind::paint:
      return make_paint_tool();
    case ToolKind::eyedropper:
      return make_eyedropper_tool();
    default:
      return make_select_tool(std::nullopt);
  }
}

}  // namespace ved
