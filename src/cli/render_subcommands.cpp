#include "cli/subcommand.hpp"

namespace ved::cli {

void add_render_subcommands(Subcommands& /*table*/) {}

}  // namespace ved::cli
