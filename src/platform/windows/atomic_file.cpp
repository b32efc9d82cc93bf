#include <algorithm>
#include <cstddef>
#include <cstring>
#include <utility>

#include "platform/temporary_name.hpp"
#include "platform/windows/win32.hpp"
#include "ved/platform/files.hpp"

namespace ved {
namespace {

/// Who may do what with a file. Empty on a file system that has no such lists.
std::vector<char> access_list_of(const Path& file) {
  DWORD size = 0;
  GetFileSecurityW(file.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
  std::vector<char> list(size);
  if (GetFileSecurityW(file.c_str(), DACL_SECURITY_INFORMATION, list.data(), size, &size) == 0)
    list.clear();
  return list;
}

/// Has the system delete the file when its handle is closed, which a kill does too.
bool set_delete_on_close(HANDLE file, bool deletes) {
  FILE_DISPOSITION_INFO disposition{deletes};
  return SetFileInformationByHandle(file, FileDispositionInfo, &disposition, sizeof disposition) !=
         0;
}

bool rename_open_file(HANDLE file, const Path& to) {
  const std::wstring name = normal_path(to).native();
  const DWORD name_bytes = name.size() * sizeof(wchar_t);
  std::vector<char> request(sizeof(FILE_RENAME_INFO) + name_bytes);
  auto* const header = reinterpret_cast<FILE_RENAME_INFO*>(request.data());
  header->ReplaceIfExists = TRUE;
  header->FileNameLength = name_bytes;
  std::memcpy(request.data() + offsetof(FILE_RENAME_INFO, FileName), name.data(), name_bytes);
  return SetFileInformationByHandle(file, FileRenameInfo, header, request.size()) != 0;
}

/// An open file cannot be replaced, and virus scanners and indexers open new ones for a moment.
bool rename_patiently(HANDLE file, const Path& to) {
  constexpr DWORD longest_pause = 512;
  for (DWORD pause = 1;; pause *= 2) {
    if (!set_delete_on_close(file, false)) return false;
    if (rename_open_file(file, to)) return true;
    const DWORD error = GetLastError();
    if ((error != ERROR_ACCESS_DENIED && error != ERROR_SHARING_VIOLATION) || pause > longest_pause)
      return false;
    set_delete_on_close(file, true);
    Sleep(pause);
  }
}

}  // namespace

AtomicFile::AtomicFile(const Path& path) : path_(path), target_(follow_links(path)) {
  const auto refuse = [&](std::string_view cause) {
    fail("{}: cannot write it: {}", path_.string(), cause);
  };
  if (names_a_device(target_)) refuse("it is a device or pipe, not a file");
  const DWORD old = GetFileAttributesW(target_.c_str());
  const bool replacing = old != INVALID_FILE_ATTRIBUTES;
  check(replacing || GetLastError() == ERROR_FILE_NOT_FOUND);
  std::vector<char> access_list;
  if (replacing) {
    if ((old & FILE_ATTRIBUTE_DIRECTORY) != 0) refuse("it is a folder, not a file");
    // A rename needs only the folder's permission, and would replace a protected file.
    if ((old & FILE_ATTRIBUTE_READONLY) != 0 ||
        (!open_file(target_, GENERIC_WRITE) && GetLastError() == ERROR_ACCESS_DENIED)) {
      refuse("the file is read-only");
    }
    access_list = access_list_of(target_);
  }
  SECURITY_ATTRIBUTES security{sizeof security, access_list.empty() ? nullptr : access_list.data()};
  temporary_ = temporary_beside(target_);
  descriptor_ = open_file(temporary_, GENERIC_WRITE | DELETE, CREATE_NEW, &security).release();
  check(descriptor_ != no_descriptor);
  if (replacing) SetFileAttributesW(temporary_.c_str(), old | FILE_ATTRIBUTE_ARCHIVE);
  set_delete_on_close(descriptor_, true);
}

AtomicFile::~AtomicFile() {
  if (descriptor_ != no_descriptor) CloseHandle(descriptor_);
  if (!temporary_.empty()) DeleteFileW(temporary_.c_str());
}

void AtomicFile::check(bool succeeded) const {
  if (succeeded) return;
  const std::string cause = system_cause();
  fail("{}: cannot write it: {}", path_.string(), cause);
}

void AtomicFile::write(std::string_view bytes) {
  constexpr std::size_t step = 16 << 20;
  while (!bytes.empty()) {
    DWORD count = 0;
    check(WriteFile(descriptor_, bytes.data(), std::min(bytes.size(), step), &count, nullptr) != 0);
    bytes.remove_prefix(count);
    size_ += count;
  }
}

void AtomicFile::flush() { check(FlushFileBuffers(descriptor_) != 0); }

void AtomicFile::commit() {
  flush();
  check(rename_patiently(descriptor_, target_));
  temporary_.clear();
  // This makes the new name last through a power cut.
  FlushFileBuffers(descriptor_);
  CloseHandle(std::exchange(descriptor_, no_descriptor));
}

}  // namespace ved
