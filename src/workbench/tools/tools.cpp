#include "workbench/tools/tools.hpp"

#include "workbench/tools/gizmo.hpp"

namespace ved {

std::unique_ptr<Tool> make_tool(ToolKind kind) {
  switch (kind) {
    case ToolKind::move:
      return make_select_tool(make_gizmo(TransformKind::move));
    case ToolKind::rotate:
      return make_select_tool(make_gizmo(TransformKind::rotate));
    case ToolKind::scale:
      return make_select_tool(make_gizmo(TransformKind::scale));
    case ToolKind::extrude:
      return make_select_tool(make_pull_handle(find_command("extrude")));
    case ToolKind::inset:
      return make_select_tool(make_pull_handle(find_command("inset")));
    case ToolKind::bevel:
      return make_select_tool(make_pull_handle(find_command("bevel")));
    case ToolKind::loop_cut:
      return make_select_tool(make_pull_handle(find_command("loop-cut")));
    case ToolKind::dot:
      return make_dot_tool();
    case ToolKind::polygon:
      return make_polygon_tool(PolygonWay::classic);
    case ToolKind::pen:
      return make_polygon_tool(PolygonWay::direct);
    case ToolKind::rectangle:
      return make_figure_tool(Figure::rectangle);
    case ToolKind::circle:
      return make_figure_tool(Figure::circle);
    case ToolKind::pivot:
      return make_pivot_tool();
    case ToolKind::cursor:
      return make_cursor_tool();
    case ToolKind::cut:
      return make_cut_tool();
    case ToolKind::knife:
      return make_knife_tool();
    case ToolKind::pixels:
    case ToolKind::pixel_line:
    case ToolKind::fill:
    case ToolKind::stamp:
      return make_pixel_tool(kind);
    case ToolKind::scatter:
      return make_scatter_tool();
    case ToolKind::kit:
      return make_kit_tool();
    case ToolKind::joints:
      return make_joint_tool();
    case ToolKind::pose:
      return make_pose_tool();
    case ToolKind::weights:
      return make_weight_tool();
    case ToolKind::paint:
      return make_paint_tool();
    case ToolKind::sun:
      return make_sun_tool();
    case ToolKind::importance:
      return make_importance_tool();
    case ToolKind::eyedropper:
      return make_eyedropper_tool();
    default:
      return make_select_tool();
  }
}

}  // namespace ved
