#include "cli/command_line.hpp"

int main(int argc, char** argv) {
  const auto open_window = [](const std::optional<ved::Path>&) {
    ved::fail("this build has no window; 'ved render' draws a model to a file");
  };
  return static_cast<int>(ved::cli::run_command_line(argc, argv, open_window));
}
