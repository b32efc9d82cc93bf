#pragma once

#include <optional>

#include "ved/workbench/workbench.hpp"

namespace ved {

/// Work that finds the line along which the pointer pulls a command's amount. A width has no
/// direction. It throws an Error if the command cannot work on the selection.
Task<Ray>::Work pull_line(Workbench& bench, const Command& command);

/// Lets the amount of a command with a `Pull` follow the pointer. If no amount can work, it opens
/// the command's form instead.
void begin_pull(Workbench& bench, const Command& command,
                const std::optional<Pointer>& drag_from = {});

}  // namespace ved
