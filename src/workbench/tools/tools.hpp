#pragma once

#include "workbench/tools/handles.hpp"

namespace ved {

std::unique_ptr<Tool> make_select_tool(std::unique_ptr<Handles> handles = nullptr);
std::unique_ptr<Tool> make_dot_tool();
std::unique_ptr<Tool> make_cursor_tool();
std::unique_ptr<Tool> make_pivot_tool();

/// VED's way takes dots by number and through the model, keeps the order of the clicks, and asks
/// for a color.
enum class PolygonWay { classic, direct };
std::unique_ptr<Tool> make_polygon_tool(PolygonWay way);

enum class Figure { rectangle, circle };
std::unique_ptr<Tool> make_figure_tool(Figure figure);

std::unique_ptr<Tool> make_cut_tool();
std::unique_ptr<Tool> make_knife_tool();
std::unique_ptr<Tool> make_scatter_tool();
std::unique_ptr<Tool> make_kit_tool();
std::unique_ptr<Tool> make_joint_tool();
std::unique_ptr<Tool> make_pose_tool();
std::unique_ptr<Tool> make_weight_tool();
std::unique_ptr<Tool> make_paint_tool();
std::unique_ptr<Tool> make_importance_tool();
std::unique_ptr<Tool> make_eyedropper_tool();
std::unique_ptr<Tool> make_pixel_tool(ToolKind kind);

/// Puts the color under the pointer in use.
void take_color(Workbench& bench, const Pointer& pointer);
std::unique_ptr<Tool> make_sun_tool();

}  // namespace ved
