#pragma once

#include <optional>

#include "ved/platform/files.hpp"

namespace ved::gui {

/// Opens the editor, and returns when it is closed. Throws an Error if there is no display.
void run_window(const std::optional<Path>& file);

}  // namespace ved::gui
