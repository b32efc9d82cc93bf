#include "ved/platform/files.hpp"
#include "ved/platform/links.hpp"

namespace ved {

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

bool stays_in_folder(const Path& folder, const Path& name) {
  std::error_code unreachable;
  const Path way =
      std::filesystem::relative(Path(".") / folder / name, Path(".") / folder, unreachable);
  return !way.empty() && *way.begin() != "..";
}

Path normal_path(const Path& path) { return path.lexically_normal(); }

Path path_named_in_a_file(std::string_view name) { return name; }

bool is_hidden(const Path& path) { return path.filename().native().starts_with('.'); }

std::vector<Path> drives() { return {}; }

std::optional<FileStamp> FileStamp::of(const Path& path) {
  std::error_code missing;
  const FileStamp stamp{std::filesystem::last_write_time(path, missing),
                        std::filesystem::file_size(path, missing)};
  return missing ? std::nullopt : std::optional(stamp);
}

}  // namespace ved
