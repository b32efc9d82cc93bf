#include <gtest/gtest.h>

#include <random>

#include "platform/windows/command_line.hpp"
#include "platform/windows/win32.hpp"
#include "support/sandbox.hpp"
#include "ved/platform/system.hpp"

namespace ved::test {

void needs_unix(const char* for_what) {
  [&] { GTEST_SKIP() << "needs Unix, for " << for_what; }();
  // GoogleTest takes this to mean that the result is recorded already.
  throw testing::AssertionException({testing::TestPartResult::kSkip, __FILE__, __LINE__, for_what});
}

// Every test's files are below a name that no one code page can spell.
Sandbox::Sandbox()
    : root_(std::filesystem::temp_directory_path() /
            fmt::format("ved-тест-試-{:08x}", std::random_device()())) {
  if (!std::filesystem::create_directory(root_)) fail("cannot make {}", root_.string());
}

RunResult Sandbox::run(const std::vector<std::string>& words) const {
  const Sandbox streams;
  SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
  const Handle in = open_file("NUL", GENERIC_READ, OPEN_EXISTING, &inherited);
  Handle out = open_file(streams / "out", GENERIC_WRITE, CREATE_NEW, &inherited);
  Handle err = open_file(streams / "err", GENERIC_WRITE, CREATE_NEW, &inherited);
  STARTUPINFOW start{.cb = sizeof start,
                     .dwFlags = STARTF_USESTDHANDLES,
                     .hStdInput = in.get(),
                     .hStdOutput = out.get(),
                     .hStdError = err.get()};
  const Path config = config_folder().parent_path();
  const Path state = state_folder().parent_path();
  set_environment("APPDATA", (root_ / "config").string());
  set_environment("LOCALAPPDATA", (root_ / "state").string());
  PROCESS_INFORMATION child{};
  CreateProcessW(nullptr, to_wide(command_line_of(words)).data(), nullptr, nullptr, TRUE, 0,
                 nullptr, root_.c_str(), &start, &child);
  set_environment("APPDATA", config.string());
  set_environment("LOCALAPPDATA", state.string());
  if (child.hProcess == nullptr) {
    if (Path(words[0]).is_absolute()) fail("cannot start {}", words[0]);
    needs_unix(words[0].c_str());
  }
  const Handle process(child.hProcess);
  const Handle thread(child.hThread);
  WaitForSingleObject(process.get(), INFINITE);
  DWORD status = 0;
  GetExitCodeProcess(process.get(), &status);
  out.reset();
  err.reset();
  return {static_cast<int>(status), streams.read("out"), streams.read("err")};
}

}  // namespace ved::test
