#include "io_support.hpp"
#include "ved/platform/process.hpp"
#include "ved/platform/system.hpp"

namespace ved::test {
namespace {

std::string stand_in() { return std::filesystem::absolute(READER_STAND_IN).string(); }

TEST(IsolatedRead, ARequestLargerThanAnyBufferIsAnswered) {
  const std::string request = repeated(
      "01234\r\n\x1a"
      "89",
      100'000);
  EXPECT_EQ(ask_program({stand_in()}, request, nullptr), "1000000");
}

TEST(IsolatedRead, ArgumentsArriveAsTheyAre) {
  EXPECT_EQ(ask_program({stand_in(), "a b\\", "", "\\\"c\"", "*", "模型 ж"}, "", nullptr),
            "0|a b\\||\\\"c\"|*|模型 ж");
}

TEST(IsolatedRead, ACrashIsAnError) {
  set_environment("VED_PROGRAM", stand_in());
  EXPECT_THAT(parse_error("crash", "a.dae"), HasSubstr("crashed"));
  set_environment("VED_PROGRAM", program_path().string());
}

TEST(IsolatedRead, AHangEndsByItself) {
  EXPECT_EQ(ask_program({stand_in()}, "hang", nullptr), std::nullopt);
}

TEST(IsolatedRead, AHangCanBeCanceled) {
  Progress progress;
  progress.cancel();
  EXPECT_THROW(ask_program({stand_in()}, "hang", &progress), Canceled);
}

}  // namespace
}  // namespace ved::test
