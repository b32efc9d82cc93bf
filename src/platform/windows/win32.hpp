#pragma once

#define NOMINMAX 1
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <memory>
#include <string>
#include <string_view>

#include "ved/platform/files.hpp"

namespace ved {

/// Text is UTF-8 in ved, and UTF-16 in the system's calls. What is invalid becomes U+FFFD.
std::wstring to_wide(std::string_view text);
std::string to_narrow(std::wstring_view text);

/// Why a system call failed. Ask before making another.
std::string system_cause(DWORD error = GetLastError());

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

/// Null if it fails. Others may go on reading, writing and deleting the file.
Handle open_file(const Path& path, DWORD access, DWORD creation = OPEN_EXISTING,
                 SECURITY_ATTRIBUTES* security = nullptr);

/// Whether this is a name like NUL, COM1 or a pipe's.
bool names_a_device(const Path& path);

/// The text from one of the calls that fill a buffer, or else say how large it must be.
template <class Fill>
std::wstring filled_by(const Fill& fill) {
  std::wstring text(MAX_PATH, L'\0');
  for (;;) {
    const auto room = static_cast<DWORD>(text.size());
    const DWORD size = fill(text.data(), room);
    text.resize(size < room ? size : 2 * size);
    if (size < room) return text;
  }
}

}  // namespace ved
