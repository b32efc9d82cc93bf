#pragma once

#include <functional>
#include <string>
#include <vector>

namespace ved {

/// The first thing for `main` to do. It makes the standard streams carry plain bytes, and returns
/// the arguments in UTF-8.
std::vector<std::string> begin_program(int count, const char* const* arguments);

bool errors_go_to_a_terminal();

/// Runs the work of a window. On Windows that leaves the terminal, and shows an error in a box.
void run_as_window(const std::function<void()>& work);

}  // namespace ved
