#pragma once

#include "cli/subcommand.hpp"

namespace ved::cli {

Subcommand check_subcommand();

}  // namespace ved::cli
