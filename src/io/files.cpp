#include "ved/io/files.hpp"

#include <cstdlib>

#include "io/input_file.hpp"
#include "ved/model/error.hpp"
#include "ved/model/text.hpp"

namespace ved {
namespace {

Path user_folder(const char* variable, const char* below_home) {
  // The XDG specification has relative paths ignored.
  const char* chosen = std::getenv(variable);
  if (chosen != nullptr && chosen[0] == '/') return Path(chosen) / "ved";
  const char* home = std::getenv("HOME");
  return Path(home != nullptr ? home : ".") / below_home / "ved";
}

}  // namespace

std::string read_file(const Path& path, std::size_t max_bytes) {
  const io::InputFile file(path, max_bytes);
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

Path config_folder() { return user_folder("XDG_CONFIG_HOME", ".config"); }

Path state_folder() { return user_folder("XDG_STATE_HOME", ".local/state"); }

}  // namespace ved
