#include "fuzz_input.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    parse_fuzz_input({reinterpret_cast<const char*>(data), size});
  } catch (const ved::Error&) {
    return 0;
  }
  return 0;
}
