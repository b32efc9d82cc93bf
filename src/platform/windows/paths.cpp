#include <chrono>

#include "platform/windows/win32.hpp"
#include "ved/platform/files.hpp"
#include "ved/platform/links.hpp"

namespace ved {
namespace {

/// Symbolic links and junctions are reparse points, but so are files that are kept in a cloud.
bool is_link(const Path& path) {
  const DWORD attributes = GetFileAttributesW(path.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES || (attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0)
    return false;
  WIN32_FIND_DATAW entry{};
  const HANDLE search = FindFirstFileW(path.c_str(), &entry);
  if (search != INVALID_HANDLE_VALUE) FindClose(search);
  const DWORD tag = entry.dwReserved0;
  return tag == 0 || IsReparseTagNameSurrogate(tag) != 0;
}

}  // namespace

// MinGW's std::filesystem knows no links, takes \\server\share for \server\share, and has file
// times in whole seconds.

Path follow_links(const Path& path) {
  const DWORD attributes = GetFileAttributesW(path.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES || (attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0)
    return path;
  const Handle file = open_file(path, 0);
  if (!file) return path;
  const std::wstring target = filled_by([&](wchar_t* text, DWORD room) {
    return GetFinalPathNameByHandleW(file.get(), text, room, VOLUME_NAME_DOS);
  });
  if (target.starts_with(LR"(\\?\UNC\)")) return L'\\' + target.substr(7);
  return target.starts_with(LR"(\\?\)") ? Path(target.substr(4)) : path;
}

bool stays_in_folder(const Path& folder, const Path& name) {
  Path way = folder;
  for (const Path& step : name) {
    if (step == ".") continue;
    if (step == ".." || step.has_root_path() || is_link(way /= step)) return false;
  }
  return true;
}

Path normal_path(const Path& path) {
  return filled_by([&](wchar_t* text, DWORD room) {
    return GetFullPathNameW(path.empty() ? L"." : path.c_str(), room, text, nullptr);
  });
}

Path path_named_in_a_file(std::string_view name) {
  Path path = to_wide(name);
  // Windows would log in to whichever server a stranger's file names.
  return name.starts_with('/') || name.starts_with('\\') ? path.filename() : path;
}

bool is_hidden(const Path& path) {
  const DWORD attributes = GetFileAttributesW(path.c_str());
  return path.filename().native().starts_with(L'.') ||
         (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_HIDDEN) != 0);
}

std::vector<Path> drives() {
  std::vector<Path> roots;
  const DWORD present = GetLogicalDrives();
  for (char letter = 'A'; letter <= 'Z'; ++letter) {
    if ((present >> (letter - 'A') & 1) != 0) roots.emplace_back(std::string{letter, ':', '\\'});
  }
  return roots;
}

std::optional<FileStamp> FileStamp::of(const Path& path) {
  if (names_a_device(path)) return std::nullopt;
  const Handle file = open_file(path, FILE_READ_ATTRIBUTES);
  BY_HANDLE_FILE_INFORMATION facts{};
  if (!file || GetFileInformationByHandle(file.get(), &facts) == 0) return std::nullopt;
  const auto joined = [](std::uint64_t high, DWORD low) { return high << 32 | low; };
  using Ticks = std::chrono::duration<std::int64_t, std::ratio<1, 10'000'000>>;
  const Ticks since_1601(
      joined(facts.ftLastWriteTime.dwHighDateTime, facts.ftLastWriteTime.dwLowDateTime));
  const std::chrono::sys_days start = std::chrono::year(1601) / 1 / 1;
  return FileStamp{std::chrono::file_clock::from_sys(start + since_1601),
                   joined(facts.nFileSizeHigh, facts.nFileSizeLow)};
}

}  // namespace ved
