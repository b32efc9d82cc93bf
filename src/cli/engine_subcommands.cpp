#include "cli/subcommand.hpp"

namespace ved::cli {

void add_engine_subcommands(Subcommands& /*table*/) {}

}  // namespace ved::cli
