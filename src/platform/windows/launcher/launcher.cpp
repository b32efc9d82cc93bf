// ved.com. A shell does not wait for a program that has no console, such as ved.exe. But it takes
// `ved` to mean this file first, which runs ved.exe, waits, and passes on its exit status.

#include <cstdio>

#include "platform/windows/win32.hpp"

int main() {
  std::wstring program = ved::filled_by(
      [](wchar_t* text, DWORD room) { return GetModuleFileNameW(nullptr, text, room); });
  program.replace(program.size() - 3, 3, L"exe");
  STARTUPINFOW start{.cb = sizeof start,
                     .dwFlags = STARTF_USESTDHANDLES,
                     .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                     .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                     .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
  PROCESS_INFORMATION child{};
  if (CreateProcessW(program.c_str(), GetCommandLineW(), nullptr, nullptr, TRUE, 0, nullptr,
                     nullptr, &start, &child) == 0) {
    std::fputs("ved: cannot start ved.exe, which must be in the same folder as ved.com\n", stderr);
    return 1;
  }
  WaitForSingleObject(child.hProcess, INFINITE);
  DWORD status = 1;
  GetExitCodeProcess(child.hProcess, &status);
  return static_cast<int>(status);
}
