#include "ved/editor/script.hpp"

#include "fuzz_input.hpp"

void parse_fuzz_input(std::string_view bytes) {
  for (const ved::ScriptLine& line : ved::parse_script(bytes)) {
    // The console shows commands as lines, which must read back as the same command.
    must_hold([&] {
      const std::string shown = ved::command_line(line.invocation);
      const std::string again = ved::command_line(ved::parse_command(shown).value());
      if (shown != again) ved::fail("'{}' reads back as '{}'", shown, again);
    });
  }
}
