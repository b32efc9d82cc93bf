#include "io/formats/obj/mtl.hpp"

#include "fuzz_input.hpp"

void parse_fuzz_input(std::string_view bytes) {
  ved::io::as_own_library(bytes);
  ved::io::Materials materials;
  ved::io::read_mtl(bytes, "input.mtl", materials);
}
