#include "io/isolated_read.hpp"

#include <unistd.h>

#include <csignal>

#include "io_support.hpp"

namespace ved::test {
namespace {

TEST(IsolatedRead, ACrashIsAnError) {
  const auto crash = [] {
    std::raise(SIGSEGV);
    return Loaded();
  };
  EXPECT_THAT(error_of([&] { io::read_isolated(crash, nullptr); }), HasSubstr("crashed"));
}

TEST(IsolatedRead, AHangCanBeCanceled) {
  Progress progress;
  progress.cancel();
  const auto hang = [] {
    pause();
    return Loaded();
  };
  EXPECT_THROW(io::read_isolated(hang, &progress), Canceled);
}

}  // namespace
}  // namespace ved::test
