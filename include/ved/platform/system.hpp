#pragma once

#include "ved/platform/files.hpp"

namespace ved {

/// `$XDG_CONFIG_HOME/ved` and `$XDG_STATE_HOME/ved`, or their defaults. They may not exist yet.
Path config_folder();
Path state_folder();

bool errors_go_to_a_terminal();

/// From text that starts with a byte order mark, to UTF-8.
std::string from_utf16(std::string_view bytes);

}  // namespace ved
