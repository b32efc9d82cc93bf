#include "fuzz_input.hpp"
#include "io/scene_checks.hpp"
#include "ved/io/palette_file.hpp"

void parse_fuzz_input(std::string_view bytes) {
  for (const char* name : {"input.gpl", "input.pal", "input.hex", "input.act", "input.txt"}) {
    try {
      const ved::Palette palette = ved::parse_palette(bytes, name);
      must_hold([&] { ved::io::require_color_count(palette.size()); });
    } catch (const ved::Error&) {
      continue;
    }
  }
}
