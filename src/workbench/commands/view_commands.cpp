#include "ved/workbench/workbench.hpp"
#include "workbench/commands/groups.hpp"

namespace ved {
namespace {

Viewpoint& main_viewpoint(Workbench& bench) { return bench.views.viewpoint(ViewId::main); }
Viewpoint& active_viewpoint(Workbench& bench) { return bench.views.viewpoint(bench.views.active); }

void stop_and_reset_spin(Workbench& bench) { bench.views.spin = {.speed = bench.views.spin.speed}; }

void add_draw_modes(CommandTable& table) {
  constexpr std::array<std::string_view, 4> helps{
      "Shows the dots alone.", "Shows every edge, with nothing hidden.",
      "Shows the edges of the polygons that face the viewer.", "Shows filled, shaded polygons."};
  for (std::size_t i = 0; i < draw_mode_names.size(); ++i) {
    const std::string label = capitalized(draw_mode_names[i]);
    const auto mode = static_cast<DrawMode>(i);
    table.push_back(
        {.id = fmt::format("mode.{}", draw_mode_names[i]),
         .label = label,
         .help = std::string(helps[i]),
         .menu = "Mode",
         .keys = {std::to_string(i + 5), menu_chord("Mode", label.substr(0, 1))},
         .in_window = [mode](Workbench& bench) { bench.views.mode = mode; },
         .checked = [mode](const Workbench& bench) { return bench.views.mode == mode; }});
  }
}

void add_sides(CommandTable& table) {
  constexpr std::string_view letters = "FBLRTO";
  for (std::size_t i = 0; i < side_names.size(); ++i) {
    const auto side = static_cast<Side>(i);
    table.push_back({.id = fmt::format("view.{}", side_names[i]),
                     .label = capitalized(side_names[i]),
                     .help = fmt::format("Looks at the model from the {}.", side_names[i]),
                     .menu = "View",
                     .keys = {menu_chord("View", letters.substr(i, 1))},
                     .in_window =
                         [side](Workbench& bench) {
                           if (bench.views.active == ViewId::main) stop_and_reset_spin(bench);
                           active_viewpoint(bench).look_from(side);
                         },
                     .checked =
                         [side](const Workbench& bench) {
                           return side_seen(bench.views.camera(bench.views.active)) == side;
                         }});
  }
}

void frame_selection(Workbench& bench) {
  bench.views.frame_all(bench.work().selection.empty() ? bench.stage.scene_bounds()
                                                       : bench.stage.selection_bounds());
}

void add_distances(CommandTable& table) {
  constexpr double ratio = 1.15;
  table.push_back(
      {.id = "view.frame",
       .label = "Frame the model",
       .help = "Fits the whole model into the views.",
       .menu = "View",
       .starts_group = true,
       .keys = {"Home", "View: M"},
       .in_window = [](Workbench& bench) { bench.views.frame_all(bench.stage.scene_bounds()); }});
  table.push_back({.id = "view.frame-selection",
                   .label = "Frame the selection",
                   .help = "Fits the selection into the views, and orbits about it.",
                   .menu = "View",
                   .keys = {"End", "View: S"},
                   .in_window = frame_selection});
  table.push_back({.id = "view.closer",
                   .label = "Closer",
                   .help = "Moves the view closer.",
                   .menu = "View",
                   .keys = {">"},
                   .in_window = [](Workbench& bench) {
                     active_viewpoint(bench).set_distance(active_viewpoint(bench).distance / ratio);
                   }});
  table.push_back({.id = "view.away",
                   .label = "Away",
                   .help = "Moves the view away.",
                   .menu = "View",
                   .keys = {"<"},
                   .in_window = [](Workbench& bench) {
                     active_viewpoint(bench).set_distance(active_viewpoint(bench).distance * ratio);
                   }});
  table.push_back({.id = "view.default-distance",
                   .label = "Default distance",
                   .help = "Goes back to the distance that the document opened with.",
                   .menu = "View",
                   .keys = {"."},
                   .in_window = [](Workbench& bench) {
                     active_viewpoint(bench).set_distance(bench.views.default_distance());
                   }});
  table.push_back({.id = "view.orthographic",
                   .label = "Orthographic",
                   .help = "Draws the free view without perspective.",
                   .menu = "View",
                   .starts_group = true,
                   .keys = {"0", "Keypad 5", "View: P"},
                   .in_window =
                       [](Workbench& bench) {
                         Projection& projection = main_viewpoint(bench).projection;
                         projection = projection == Projection::perspective
                                          ? Projection::orthographic
                                          : Projection::perspective;
                       },
                   .checked =
                       [](const Workbench& bench) {
                         return bench.views.viewpoint(ViewId::main).projection ==
                                Projection::orthographic;
                       }});
}

void add_spins(CommandTable& table) {
  const auto start = [](double& direction) { direction = direction == 0 ? 1 : direction; };
  for (int axis = 0; axis < 3; ++axis) {
    const std::string name(axis_names[axis]);
    table.push_back(
        {.id = "spin." + name,
         .label = "Spin about " + name,
         .help = "Starts the model spinning about " + name + ".",
         .menu = "View/Spin",
         .keys = {capitalized(name)},
         .in_window = [=](Workbench& bench) { start(bench.views.spin.direction[axis]); }});
  }
  table.push_back({.id = "spin.all",
                   .label = "Spin about all three",
                   .help = "Starts the model spinning about x, y and z.",
                   .menu = "View/Spin",
                   .keys = {"Shift+A"},
                   .in_window = [=](Workbench& bench) {
                     for (int axis = 0; axis < 3; ++axis) start(bench.views.spin.direction[axis]);
                   }});
  table.push_back({.id = "spin.reverse",
                   .label = "Reverse the spin",
                   .help = "Spins the other way about each axis.",
                   .menu = "View/Spin",
                   .in_window = [](Workbench& bench) { bench.views.spin.direction *= -1.0; }});
  for (int axis = 0; axis < 3; ++axis) {
    const std::string name(axis_names[axis]);
    table.push_back(
        {.id = "spin.stop-" + name,
         .label = "Stop spinning about " + name,
         .help = "Stops the spin about " + name + ".",
         .menu = "View/Spin",
         .starts_group = axis == 0,
         .keys = {"Shift+" + capitalized(name)},
         .in_window = [axis](Workbench& bench) { bench.views.spin.direction[axis] = 0; }});
  }
  table.push_back({.id = "spin.reset",
                   .label = "Stop and reset the angles",
                   .help = "Stops all spinning, and goes back to the front view.",
                   .menu = "View/Spin",
                   .keys = {"Shift+R"},
                   .in_window = [](Workbench& bench) {
                     stop_and_reset_spin(bench);
                     main_viewpoint(bench).look_from(Side::front);
                   }});
}

void add_switches(CommandTable& table) {
  for (const OptionSwitch& option : option_switches()) {
    const auto member = option.member;
    table.push_back(
        {.id = option.id,
         .label = option.label,
         .help = option.help,
         .menu = option.menu,
         .starts_group = option.starts_group,
         .keys = option.keys,
         .obstacle = option.obstacle,
         .in_window =
             [member, rival = option.rival](Workbench& bench) {
               if (rival != nullptr) bench.settings.options.*rival = false;
               bench.settings.options.*member = !(bench.options().*member);
             },
         .checked = [member](const Workbench& bench) { return bench.options().*member; }});
  }
}

}  // namespace

void add_view_commands(CommandTable& table) {
  add_draw_modes(table);
  add_sides(table);
  add_distances(table);
  add_spins(table);
  add_switches(table);
}

}  // namespace ved
