#pragma once

#include "lua/parameters.hpp"

namespace ved::lua {

/// Runs a script's commands on the edit's workspace. If it fails, no file has been written.
void run_on_workspace(const Source& source, Parameters& parameters, const Printer& print,
                      Edit& edit);

}  // namespace ved::lua
