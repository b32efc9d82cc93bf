#include "ved/platform/terminal.hpp"

#include <unistd.h>

namespace ved {

std::vector<std::string> begin_program(int count, const char* const* arguments) {
  return {arguments, arguments + count};
}

bool errors_go_to_a_terminal() { return isatty(STDERR_FILENO) != 0; }

void run_as_window(const std::function<void()>& work) { work(); }

}  // namespace ved
