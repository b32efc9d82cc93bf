#include "ved/platform/files.hpp"

#include <cstdlib>

#include "ved/model/error.hpp"
#include "ved/model/text.hpp"
#include "ved/platform/input_file.hpp"

namespace ved {

std::string read_file(const Path& path, std::size_t max_bytes) {
  const InputFile file(path, max_bytes);
  return std::string(file.bytes());
}

std::string extension_of(const Path& path) { return lower_case(path.extension().string()); }

Path follow_links(const Path& path) {
  constexpr int max_links = 40;
  Path target = path;
  for (int i = 0; i < max_links; ++i) {
    std::error_code not_a_link;
    const Path next = std::filesystem::read_symlink(target, not_a_link);
    if (not_a_link) return target;
    target = target.parent_path() / next;
  }
  fail("{}: the symbolic links form a loop", path.string());
}

void write_file(const Path& path, std::string_view bytes) {
  AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

std::optional<FileStamp> FileStamp::of(const Path& path) {
  std::error_code missing;
  const FileStamp stamp{std::filesystem::last_write_time(path, missing),
                        std::filesystem::file_size(path, missing)};
  return missing ? std::nullopt : std::optional(stamp);
}

}  // namespace ved
