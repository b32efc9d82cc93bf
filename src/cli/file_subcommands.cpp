#include "cli/subcommand.hpp"

namespace ved::cli {

void add_file_subcommands(Subcommands& /*table*/) {}

}  // namespace ved::cli
