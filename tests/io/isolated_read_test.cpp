#include "io_support.hpp"
#include "ved/platform/process.hpp"

namespace ved::test {
namespace {

TEST(IsolatedRead, ARequestLargerThanAnyBufferIsAnswered) {
  const std::string request = repeated("0123456789", 100'000);
  EXPECT_EQ(ask_program({"sh", "-c", "wc -c >&0"}, request, nullptr), "1000000\n");
}

TEST(IsolatedRead, ACrashIsAnError) {
  const Sandbox folder;
  const Path reader = folder.write("reader", "#!/bin/sh\necho half >&0\nkill -SEGV $$\n");
  std::filesystem::permissions(reader, std::filesystem::perms::owner_all);
  set_environment("VED_PROGRAM", reader);
  EXPECT_THAT(parse_error("any", "a.fbx"), HasSubstr("crashed"));
  set_environment("VED_PROGRAM", program_path());
}

TEST(IsolatedRead, AHangCanBeCanceled) {
  Progress progress;
  progress.cancel();
  EXPECT_THROW(ask_program({"sleep", "1000"}, "", &progress), Canceled);
}

}  // namespace
}  // namespace ved::test
