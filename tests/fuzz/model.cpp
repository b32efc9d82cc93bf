#include "fuzz_input.hpp"
#include "io/scene_checks.hpp"
#include "ved/io/formats.hpp"
#include "ved/model/measure.hpp"

void parse_fuzz_input(std::string_view bytes) {
  const ved::Loaded loaded = ved::parse_scene(bytes, "input." FUZZ_NAME);
  must_hold([&] {
    ved::io::require_valid(loaded.scene);
    ved::summarize(loaded.scene);
  });
}
