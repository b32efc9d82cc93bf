#include "workbench/commands/groups.hpp"
#include "workbench/commands/opens.hpp"

namespace ved {

void add_panel_commands(CommandTable& table) {
  const auto add = [&](Dialog dialog, Command command) {
    command.in_window = opens(dialog);
    table.push_back(std::move(command));
  };
  add(Dialog::file_menu, {.id = "menu.file",
                          .label = "File menu",
                          .help = "Opens the File menu. Then press a row's letter.",
                          .keys = {"F"},
                          .traits = {.keeps_greeting = true}});
  add(Dialog::mode_menu, {.id = "menu.mode",
                          .label = "Mode menu",
                          .help = "Opens the Mode menu. Then press a row's letter.",
                          .keys = {"M"}});
  add(Dialog::view_menu, {.id = "menu.view",
                          .label = "View menu",
                          .help = "Opens the View menu. Then press a row's letter.",
                          .keys = {"V"}});
  add(Dialog::options_menu, {.id = "menu.options",
                             .label = "Options menu",
                             .help = "Opens the Options menu. Then press a row's letter.",
                             .keys = {"O"}});
  add(Dialog::color_chart, {.id = "show.chart",
                            .label = "Color chart…",
                            .help = "Chooses a color for the selection, or else for new polygons.",
                            .menu = "Color",
                            .starts_group = true,
                            .keys = {"Shift+K"}});
  add(Dialog::last_command,
      {.id = "show.last",
       .label = "Adjust last command",
       .help = "Goes to the last command's first field, to type another value.",
       .menu = "Edit",
       .starts_group = true,
       .keys = {"Enter"}});
  add(Dialog::rename, {.id = "show.rename",
                       .label = "Rename in the list",
                       .help = "Types a new name for the active object, in the list of objects.",
                       .keys = {"F2"}});
  add(Dialog::check_panel, {.id = "show.check",
                            .label = "Check the model",
                            .help = "Shows the panel that lists the model's flaws.",
                            .menu = "Object",
                            .starts_group = true,
                            .keys = {"F7"}});
  add(Dialog::scene_panel,
      {.id = "show.scene",
       .label = "Light, spin and references",
       .help = "Shows the panel for the light, the spin, the grid and reference images.",
       .menu = "View"});
  add(Dialog::kit_panel,
      {.id = "show.kit",
       .label = "Kit of props",
       .help = "Shows the panel from which the models of a folder are dragged into the scene.",
       .menu = "View"});
  add(Dialog::target_panel, {.id = "show.target",
                             .label = "Budgets and draw order",
                             .help = "Shows the panel for the target machine.",
                             .menu = "Target",
                             .keys = {"F6"}});
  add(Dialog::decimate, {.id = "show.decimate",
                         .label = "Decimate…",
                         .help = "Reduces the polygons with a slider, beside the original.",
                         .menu = "Modify/Tidy",
                         .obstacle = find_command("decimate").obstacle});
  add(Dialog::settings, {.id = "show.settings",
                         .label = "Settings and keys…",
                         .help = "Sets the interface's size and theme, and rebinds keys.",
                         .menu = "Options",
                         .keys = {"Options: S"}});
  add(Dialog::key_reference, {.id = "help.keys",
                              .label = "Keys and mouse",
                              .help = "Lists what every key and mouse button does.",
                              .menu = "Help",
                              .keys = {"F1"}});
  add(Dialog::command_palette, {.id = "help.search",
                                .label = "Find a command…",
                                .help = "Searches all commands by name.",
                                .menu = "Help",
                                .keys = {"Space", "Ctrl+K"}});
  table.push_back({.id = "help.welcome",
                   .label = "Welcome screen",
                   .help = "Shows the samples and recent files.",
                   .menu = "Help",
                   .in_window = [](Workbench& bench) { bench.prompts.greeting = true; }});
  add(Dialog::about, {.id = "help.about",
                      .label = "About ved",
                      .help = "Shows the version and the credits.",
                      .menu = "Help"});
}

}  // namespace ved
