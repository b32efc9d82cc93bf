#include "editor/command_groups.hpp"

namespace ved {

void add_edit_commands(CommandTable& /*table*/) {}

}  // namespace ved
