#include "ved/workbench/commands.hpp"

#include "ved/lua/script.hpp"
#include "workbench/commands/groups.hpp"

namespace ved {

const CommandList& all_commands() {
  struct Groups {
    CommandTable files, tools, views;
  };
  static const Groups own = [] {
    Groups groups;
    add_file_commands(groups.files);
    add_tool_commands(groups.tools);
    add_playback_commands(groups.tools);
    add_viewfinder_commands(groups.tools);
    add_view_commands(groups.views);
    add_panel_commands(groups.views);
    add_script_commands(groups.views);
    return groups;
  }();
  static const CommandList list = [] {
    const CommandList& shared = script_commands();
    const auto edits = std::ranges::find_if(
        shared, [](const Command& command) { return command.edit != nullptr; });
    CommandList rows(own.files.begin(), own.files.end());
    rows.insert(rows.end(), shared.begin(), edits);
    rows.insert(rows.end(), own.tools.begin(), own.tools.end());
    rows.insert(rows.end(), edits, shared.end());
    rows.emplace_back(lua::lua_command());
    rows.insert(rows.end(), own.views.begin(), own.views.end());
    return rows;
  }();
  return list;
}

}  // namespace ved
