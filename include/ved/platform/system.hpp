#pragma once

#include "ved/platform/files.hpp"

namespace ved {

/// Nothing if the variable is empty or not set.
std::optional<std::string> environment(const char* name);
void set_environment(const char* name, const std::string& value);

Path home_folder();

/// `ved` in `$XDG_CONFIG_HOME` and `$XDG_STATE_HOME` or their defaults, and on Windows in
/// `%APPDATA%` and `%LOCALAPPDATA%`. They may not exist yet.
Path config_folder();
Path state_folder();

/// From text that starts with a byte order mark, to UTF-8.
std::string from_utf16(std::string_view bytes);

}  // namespace ved
