#pragma once

#include "ved/editor/command.hpp"

/// The window's own commands, one file per group.
namespace ved {

void add_file_commands(CommandTable& table);
void add_tool_commands(CommandTable& table);
void add_playback_commands(CommandTable& table);
void add_viewfinder_commands(CommandTable& table);
void add_view_commands(CommandTable& table);
void add_panel_commands(CommandTable& table);
void add_script_commands(CommandTable& table);

}  // namespace ved
