#include "ved/cli/command_line.hpp"
#include "ved/gui/window.hpp"
#include "ved/io/reader_process.hpp"
#include "ved/platform/terminal.hpp"
#include "ved/workbench/commands.hpp"

int main(int argc, char** argv) {
  const std::vector<std::string> words = ved::begin_program(argc, argv);
  std::vector<const char*> arguments(words.size());
  for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].c_str();
  ved::io::serve_as_reader(arguments);
#if VED_WINDOW
  const auto open_window = [](const std::optional<ved::Path>& file) {
    ved::run_as_window([&] { ved::gui::run_window(file); });
  };
#else
  const auto open_window = [](const std::optional<ved::Path>&) {
    ved::fail("this build has no window. To draw a model, use 'ved render FILE -o OUT.png'");
  };
#endif
  return static_cast<int>(ved::cli::run_command_line(
      static_cast<int>(arguments.size()), arguments.data(), {open_window, ved::all_commands()}));
}
