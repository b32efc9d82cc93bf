#pragma once

#include "ved/cli/subcommand.hpp"
#include "ved/lua/script.hpp"

namespace ved::cli {

Option set_option(std::string_view whose);

/// The values of --set. Throws a UsageError if there are any, but no Lua to take them.
TypedValues given_values(const Given& given, bool has_lua);

/// Prints to standard output, unless the result goes there.
lua::Printer terminal_printer(const Given& given);

}  // namespace ved::cli
