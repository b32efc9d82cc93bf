#pragma once

#include "ved/editor/command.hpp"

namespace ved {

/// The editor's commands and the window's own, in the order of the menus.
const CommandList& all_commands();

/// Among all of them. Throws an Error that suggests the nearest id.
inline const Command& any_command(std::string_view id) { return find_command(id, all_commands()); }

/// What other editors call a command, in lower case, for the search.
std::vector<std::string_view> other_names(const Command& command);

}  // namespace ved
