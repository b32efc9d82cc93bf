#include "cli/subcommand.hpp"

namespace ved::cli {

void add_edit_subcommands(Subcommands& /*table*/) {}

}  // namespace ved::cli
