#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ved/base/error_context.hpp"

namespace ved {

/// To and from a `std::string`, it is UTF-8 on every system.
using Path = std::filesystem::path;

#ifdef _WIN32
using Descriptor = void*;
inline constexpr Descriptor no_descriptor = nullptr;
#else
using Descriptor = int;
inline constexpr Descriptor no_descriptor = -1;
#endif

/// The whole file. Throws an Error that names it, also if it is larger than `max_bytes`.
std::string read_file(const Path& path, std::size_t max_bytes);

template <class Work>
auto naming_file(const Path& path, const Work& work) {
  return naming_place([&] { return path.string(); }, work);
}

/// In lower case, with its dot. Empty if there is none.
std::string extension_of(const Path& path);

/// What `path` points to in the end, which need not exist.
Path follow_links(const Path& path);

/// Without "." and "..". On Windows it is also absolute.
Path normal_path(const Path& path);

/// The path that a model means by `name`, which may be any bytes. On Windows it never leads to
/// another computer.
Path path_named_in_a_file(std::string_view name);

bool is_hidden(const Path& path);

/// The root of each drive, on a system that has drives.
std::vector<Path> drives();

/// Writes to a temporary file beside the target, which `commit` flushes and renames over it.
/// Until then, and after any failure, the old file is whole. It keeps the old file's permissions
/// and attributes, and follows symbolic links. Errors name the target and the cause.
class AtomicFile {
 public:
  explicit AtomicFile(const Path& path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  void write(std::string_view bytes);

  /// The part of `commit` that a full disk can fail. For files that belong together: flush them
  /// all before committing the first.
  void flush();
  void commit();

 private:
  void check(bool succeeded) const;

  Path path_;
  Path target_;     ///< `path_` with its links followed.
  Path temporary_;  ///< Empty while the file has no name.
  std::size_t size_ = 0;
  Descriptor descriptor_ = no_descriptor;
};

/// An AtomicFile in one call.
void write_file(const Path& path, std::string_view bytes);

/// A hold on a file that ends with the process, however that ends. It creates the file.
class FileLock {
 public:
  /// Null if another process has it, or the file cannot be made.
  static std::unique_ptr<FileLock> claim(const Path& path);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

 private:
  explicit FileLock(Descriptor descriptor) : descriptor_(descriptor) {}

  Descriptor descriptor_;
};

/// Enough of a file's state to notice that another program wrote to it.
struct FileStamp {
  std::filesystem::file_time_type time;
  std::uintmax_t size = 0;

  /// Nothing if there is no such file.
  static std::optional<FileStamp> of(const Path& path);
  bool operator==(const FileStamp&) const = default;
};

}  // namespace ved
