#pragma once

#include <span>

namespace ved::io {

/// For ved's `main` to call first. Some formats are read in a second process, where a crash does no
/// harm. If the arguments say that this is that process, it reads the file and ends. Otherwise it
/// makes this program the one to ask.
void serve_as_reader(std::span<const char* const> arguments);

}  // namespace ved::io
