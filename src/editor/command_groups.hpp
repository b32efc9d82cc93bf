#pragma once

#include "ved/editor/command.hpp"

namespace ved {

/// The modeling commands, in edits/.
void add_edit_commands(CommandTable& table);

}  // namespace ved
