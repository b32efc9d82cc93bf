#include "ved/platform/system.hpp"

#include "platform/windows/win32.hpp"

namespace ved {
namespace {

Path folder_in(const char* variable) { return environment(variable).value_or("."); }

}  // namespace

std::optional<std::string> environment(const char* name) {
  const std::wstring value = filled_by([&](wchar_t* text, DWORD room) {
    return GetEnvironmentVariableW(to_wide(name).c_str(), text, room);
  });
  return value.empty() ? std::nullopt : std::optional(to_narrow(value));
}

void set_environment(const char* name, const std::string& value) {
  SetEnvironmentVariableW(to_wide(name).c_str(), to_wide(value).c_str());
}

Path home_folder() { return folder_in("USERPROFILE"); }

Path config_folder() { return folder_in("APPDATA") / "ved"; }

Path state_folder() { return folder_in("LOCALAPPDATA") / "ved"; }

std::string from_utf16(std::string_view bytes) {
  const int high = bytes.starts_with("\xFE\xFF") ? 0 : 1;
  std::wstring text;
  for (std::size_t i = 2; i + 1 < bytes.size(); i += 2) {
    text += static_cast<wchar_t>(static_cast<unsigned char>(bytes[i + high]) << 8 |
                                 static_cast<unsigned char>(bytes[i + 1 - high]));
  }
  std::size_t sound = 0;
  while (sound < text.size() && !IS_LOW_SURROGATE(text[sound])) {
    if (IS_HIGH_SURROGATE(text[sound]) && !IS_LOW_SURROGATE(text[sound + 1])) break;
    sound += IS_HIGH_SURROGATE(text[sound]) ? 2 : 1;
  }
  if (2 + 2 * sound < bytes.size()) fail("byte {}: the UTF-16 text is damaged", 2 + 2 * sound);
  return to_narrow(text);
}

std::unique_ptr<FileLock> FileLock::claim(const Path& path) {
  Handle file = open_file(path, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS);
  // A lock keeps others from its bytes, so it is on one far beyond the file's end.
  OVERLAPPED place{};
  place.OffsetHigh = 1 << 30;
  FILE_STANDARD_INFO facts{};
  // A lock on a file that its owner has just removed would guard nothing.
  const bool held =
      file &&
      LockFileEx(file.get(), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0,
                 &place) != 0 &&
      GetFileInformationByHandleEx(file.get(), FileStandardInfo, &facts, sizeof facts) != 0 &&
      facts.DeletePending == 0;
  return std::unique_ptr<FileLock>(held ? new FileLock(file.release()) : nullptr);
}

FileLock::~FileLock() { CloseHandle(descriptor_); }

}  // namespace ved
