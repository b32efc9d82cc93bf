#pragma once

#include "ved/workbench/workbench.hpp"

namespace ved {

/// The action of a command that opens a dialog, menu or panel.
inline std::function<void(Workbench&)> opens(Dialog dialog) {
  return [dialog](Workbench& bench) { bench.prompts.dialog_request = dialog; };
}

}  // namespace ved
