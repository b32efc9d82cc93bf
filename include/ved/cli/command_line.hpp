#pragma once

#include <functional>
#include <optional>

#include "ved/cli/subcommand.hpp"
#include "ved/platform/files.hpp"

namespace ved::cli {

/// All that the command line knows of the window.
struct WindowSide {
  std::function<void(const std::optional<Path>& file)> open;
  const CommandList& commands;
};

/// Runs the subcommand that the arguments name, or else opens the window.
ExitStatus run_command_line(int argc, const char* const* argv, const WindowSide& window);

}  // namespace ved::cli
