#include "platform/windows/win32.hpp"

#include <array>

#include "ved/base/text.hpp"

namespace ved {

std::wstring to_wide(std::string_view text) {
  const int size = static_cast<int>(text.size());
  std::wstring wide(size, L'\0');
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
  return wide;
}

std::string to_narrow(std::wstring_view text) {
  const auto convert = [&](char* out, std::size_t room) {
    return WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), out,
                               static_cast<int>(room), nullptr, nullptr);
  };
  std::string narrow(convert(nullptr, 0), '\0');
  convert(narrow.data(), narrow.size());
  return narrow;
}

std::string system_cause(DWORD error) {
  // The commonest read as they do on other systems.
  if (error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND)
    return "no such file or directory";
  if (error == ERROR_ACCESS_DENIED) return "permission denied";
  std::array<wchar_t, 512> buffer{};
  FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, nullptr, error, 0,
                 buffer.data(), buffer.size(), nullptr);
  std::string cause(trim(to_narrow(buffer.data())));
  if (cause.ends_with('.')) cause.pop_back();
  return cause.empty() ? fmt::format("error {}", error)
                       : lower_case(cause.substr(0, 1)) + cause.substr(1);
}

Handle open_file(const Path& path, DWORD access, DWORD creation, SECURITY_ATTRIBUTES* security) {
  HANDLE file =
      CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                  security, creation, FILE_ATTRIBUTE_NORMAL, nullptr);
  return Handle(file == INVALID_HANDLE_VALUE ? nullptr : file);
}

bool names_a_device(const Path& path) { return normal_path(path).native().starts_with(LR"(\\.\)"); }

}  // namespace ved
