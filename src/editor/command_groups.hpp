#pragma once

#include "ved/editor/command.hpp"

namespace ved {

/// The modeling commands, in edits/.
void add_edit_commands(CommandTable& table);

/// Edits of what a scene holds besides its objects, and import.
void add_scene_commands(CommandTable& table);

// The window's own, in window_commands/.
void add_file_commands(CommandTable& table);
void add_tool_commands(CommandTable& table);
void add_view_commands(CommandTable& table);
void add_panel_commands(CommandTable& table);

}  // namespace ved
