#include "ved/editor/settings.hpp"

namespace ved {

std::span<const OptionSwitch> option_switches() {
  static const std::vector<OptionSwitch> switches{
      {&Options::info_panel, "option.info", "Info panel", "Shows the counts, the current dot and polygon, and the angles.", "Options", {"Options: I"}},
      {&Options::dots, "option.dots", "Dots visible", "Draws every dot, in any mode.", "Options", {"Options: D"}},
      {&Options::polygon_highlight, "option.highlight", "Polygon highlight", "Marks the current polygon in purple, also when nothing is selected.", "Options", {"Options: P"}},
      {&Options::dot_numbers, "option.numbers", "Dot numbers", "Writes each dot's number beside it.", "Options", {"Options: N"}},
      {&Options::coarse, "option.coarse", "Coarse movement", "The keypad moves by the grid step, 10 by default, instead of a tenth of it.", "Options", {"Options: C"}},
      {&Options::back_faces, "option.back-faces", "Dimmed back faces", "Shows polygons that face away, dimmed, so that they can be picked and flipped.", "Options", {"Options: B"}, true},
      {&Options::edges, "option.edges", "Edges", "Draws the edges of solid polygons.", "Options", {"Options: E"}},
      {&Options::normals, "option.normals", "Normals", "Draws a line from each polygon toward its visible side.", "Options", {"Options: R"}},
      {&Options::grid, "option.grid", "Grid", "Draws the grid and the axes.", "Options", {"Options: G"}},
      {&Options::ask_color, "option.ask-color", "Ask for new polygons' color", "Opens the color chart after each new polygon.", "Options", {"Options: A"}},
      {&Options::snap_grid, "snap.grid", "Snap to the grid", "The mouse places and moves things by the grid lines on show. Ctrl suspends all snapping.", "Options/Snap"},
      {&Options::snap_dots, "snap.dots", "Snap to dots", "Moves and new dots jump to a dot under the pointer.", "Options/Snap"},
      {&Options::snap_edges, "snap.edges", "Snap to edges", "Moves and new dots jump to an edge under the pointer.", "Options/Snap"},
      {&Options::snap_angle, "snap.angle", "Snap to 15 degrees", "The mouse rotates and cuts in steps of 15 degrees.", "Options/Snap"},
      {&Options::light_theme, "option.light-theme", "Light theme", "Uses light colors for the window.", "Options", {}, true},
      {&Options::shading, "mode.shading", "Shading", "Shades polygons by the light. Off shows their plain colors.", "Mode", {"Mode: H"}, true},
      {&Options::painter, "mode.painter", "Painter's order", "Draws whole polygons far to near, instead of using the depth buffer.", "Mode", {"Mode: P"}},
      {&Options::select_through, "option.select-through", "Select through the model", "Clicks and boxes also reach what lies behind a polygon.", "Select", {"Alt+Z"}, true},
      {&Options::lock_x, "view.lock-x", "Lock x (no tilting)", "Orbiting does not turn the view about x.", "View/Orbit locks"},
      {&Options::lock_y, "view.lock-y", "Lock y (no turning)", "Orbiting does not turn the view about y.", "View/Orbit locks"},
      {&Options::lock_z, "view.lock-z", "Lock z (no rolling)", "Orbiting with Ctrl does not roll the view about z.", "View/Orbit locks"},
      {&Options::four_views, "view.four", "Four views", "Shows the top, front and side beside the free view.", "View", {"Tab", "View: 4"}, true},
      {&Options::console, "view.console", "Console", "Shows each edit as its command line, and takes typed ones.", "View", {"F12", "View: C"}},
      {&Options::target_preview, "view.target", "Preview as the target", "Shows the model as the target machine would draw it, beside the views.", "Target", {"F5"}},
  };
  return switches;
}

}  // namespace ved
