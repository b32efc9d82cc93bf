#include <gtest/gtest.h>

#include "platform/windows/win32.hpp"
#include "support/sandbox.hpp"
#include "ved/platform/system.hpp"

namespace ved {

// The test starts itself again, as the program that is killed.
TEST(KilledSave, LeavesNothingButTheOldFile) {
  if (environment("VED_TEST_IS_KILLED")) {
    AtomicFile file("a.ved");
    file.write("new");
    file.flush();
    TerminateProcess(GetCurrentProcess(), 9);
  }
  const test::Sandbox folder;
  folder.write("a.ved", "old");
  const std::string self = to_narrow(
      filled_by([](wchar_t* text, DWORD room) { return GetModuleFileNameW(nullptr, text, room); }));
  set_environment("VED_TEST_IS_KILLED", "1");
  EXPECT_EQ(folder.run({self, "--gtest_filter=KilledSave.*"}).status, 9);
  set_environment("VED_TEST_IS_KILLED", "");
  EXPECT_EQ(folder.read("a.ved"), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.root()), {}), 1);
}

}  // namespace ved
