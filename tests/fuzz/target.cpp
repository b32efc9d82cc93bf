#include "ved/target/target.hpp"

#include "fuzz_input.hpp"

void parse_fuzz_input(std::string_view bytes) { ved::parse_target(bytes, "input.target"); }
