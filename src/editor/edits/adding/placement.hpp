#pragma once

#include "ved/editor/command.hpp"

/// Where a new shape goes, and which color it has.
namespace ved::edits {

/// Appends `color`, `at`, `facing` and `stand`, and gives the command its place in the Add menu.
void add_placed_command(CommandTable& table, Command command);

/// The color that `color=` names, put in use, or else the one in use.
ColorIndex chosen_color(Edit& edit);

/// Adds a mesh that is centered on the origin as a new object, and selects it. `outward` is the
/// axis that `facing=` turns.
void add_placed(Edit& edit, std::string name, Mesh mesh, Axis outward);

/// Turns a shape that stands along y.
Mat3 standing_along(Axis axis);

}  // namespace ved::edits
