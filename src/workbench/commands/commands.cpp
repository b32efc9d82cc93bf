#include "ved/workbench/commands.hpp"

#include "workbench/commands/groups.hpp"

namespace ved {

const CommandList& all_commands() {
  static const std::array<CommandTable, 3> own = [] {
    std::array<CommandTable, 3> groups;
    add_file_commands(groups[0]);
    add_tool_commands(groups[1]);
    add_view_commands(groups[2]);
    add_panel_commands(groups[2]);
    return groups;
  }();
  static const CommandList list = [] {
    const CommandList& shared = script_commands();
    const auto edits = std::ranges::find_if(
        shared, [](const Command& command) { return command.edit != nullptr; });
    CommandList rows(own[0].begin(), own[0].end());
    rows.insert(rows.end(), shared.begin(), edits);
    rows.insert(rows.end(), own[1].begin(), own[1].end());
    rows.insert(rows.end(), edits, shared.end());
    rows.insert(rows.end(), own[2].begin(), own[2].end());
    return rows;
  }();
  return list;
}

}  // namespace ved
