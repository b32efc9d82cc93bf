#include "cli/command_line.hpp"
#include "io/isolated_read.hpp"
#include "ved/gui/window.hpp"
#include "ved/workbench/commands.hpp"

int main(int argc, char** argv) {
  ved::io::serve_as_reader({argv, argv + argc});
#if VED_WINDOW
  const auto open_window = ved::gui::run_window;
#else
  const auto open_window = [](const std::optional<ved::Path>&) {
    ved::fail("this build has no window. To draw a model, use 'ved render FILE -o OUT.png'");
  };
#endif
  return static_cast<int>(
      ved::cli::run_command_line(argc, argv, {open_window, ved::all_commands()}));
}
