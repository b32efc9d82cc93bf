#pragma once

#include "gui/ui.hpp"

namespace ved::gui {

/// Draws the menu bar, opening the menu called `to_open` if that is not empty.
void draw_menu_bar(Ui& ui, std::string_view to_open);

/// The rows of one menu, such as "Options/Snap", inside a popup that the caller has begun.
void draw_menu_rows(Ui& ui, std::string_view menu);

/// The tools that suit the selection, inside a popup that the caller has begun.
void draw_context_rows(Ui& ui);

/// An empty id is a separator.
void draw_command_rows(Ui& ui, const std::vector<std::string_view>& ids);

}  // namespace ved::gui
