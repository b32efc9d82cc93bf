// ved.exe is a program without a console, so that none opens behind its window. It borrows that of
// whoever started it.

#include "ved/platform/terminal.hpp"

#include "platform/windows/win32.hpp"
// These need the above.
#include <fcntl.h>
#include <io.h>
#include <shellapi.h>

#include <cstdio>
#include <tuple>

namespace ved {
namespace {

HANDLE handle_of(std::FILE* stream) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return _fileno(stream) < 0 ? nullptr : reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

bool is_redirected(std::FILE* stream) {
  const DWORD type = GetFileType(handle_of(stream));
  return type == FILE_TYPE_DISK || type == FILE_TYPE_PIPE;
}

void connect_stream(std::FILE* stream, bool has_console) {
  const bool reads = stream == stdin;
  if (GetFileType(handle_of(stream)) == FILE_TYPE_UNKNOWN) {
    const char* device = !has_console ? "NUL" : reads ? "CONIN$" : "CONOUT$";
    if (std::freopen(device, reads ? "r" : "r+", stream) == nullptr) return;
  }
  _setmode(_fileno(stream), _O_BINARY);
}

}  // namespace

std::vector<std::string> begin_program(int /*count*/, const char* const* /*arguments*/) {
  AttachConsole(ATTACH_PARENT_PROCESS);
  const bool has_console = GetConsoleCP() != 0;
  for (std::FILE* stream : {stdin, stdout, stderr}) connect_stream(stream, has_console);
  std::setvbuf(stderr, nullptr, _IONBF, 0);
  // An empty drive is an error like any other, and no reason for a message box.
  SetErrorMode(SEM_FAILCRITICALERRORS);

  int count = 0;
  wchar_t** words = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> arguments(count);
  for (int i = 0; i < count; ++i) arguments[i] = to_narrow(words[i]);
  LocalFree(words);
  return arguments;
}

bool errors_go_to_a_terminal() {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stderr), &mode) != 0;
}

void run_as_window(const std::function<void()>& work) {
  // Closing the terminal, or Ctrl+C at its prompt, would end the window too.
  const bool redirected = is_redirected(stderr);
  if (!redirected) std::ignore = std::freopen("NUL", "w", stderr);
  FreeConsole();
  try {
    work();
  } catch (const std::exception& error) {
    if (!redirected) MessageBoxW(nullptr, to_wide(error.what()).c_str(), L"ved", MB_ICONERROR);
    throw;
  }
}

}  // namespace ved
