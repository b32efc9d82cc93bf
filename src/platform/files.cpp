#include "ved/platform/files.hpp"

#include <cstdlib>

#include "ved/base/error.hpp"
#include "ved/base/text.hpp"
#include "ved/platform/input_file.hpp"

namespace ved {

std::string read_file(const Path& path, std::size_t max_bytes) {
  const InputFile file(path, max_bytes);
  return std::string(file.bytes());
}

std::string extension_of(const Path& path) { return lower_case(path.extension().string()); }

void write_file(const Path& path, std::string_view bytes) {
  AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace ved
