#pragma once

#include <functional>
#include <optional>

#include "cli/subcommand.hpp"
#include "ved/platform/files.hpp"

namespace ved::cli {

using OpenWindow = std::function<void(const std::optional<Path>& file)>;

/// Runs the subcommand that the arguments name, or else `open_window`.
ExitStatus run_command_line(int argc, const char* const* argv, const OpenWindow& open_window);

}  // namespace ved::cli
