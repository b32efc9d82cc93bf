#pragma once

#include "ved/cli/subcommand.hpp"

namespace ved::cli {

Subcommand check_subcommand();

}  // namespace ved::cli
