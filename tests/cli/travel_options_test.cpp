#include <gmock/gmock.h>

#include "support/sandbox.hpp"

namespace ved::test {
namespace {

/// The cube of run.ved goes six times its length, and that of stay.ved has the same clip but rests.
class TravelOptions : public ::testing::Test {
 protected:
  TravelOptions() {
    for (const auto& [file, move] :
         {std::pair("run.ved", "move by=0,0,600"), {"stay.ved", "key.set"}}) {
      EXPECT_EQ(sandbox
                    .ved({"edit", "-o", file, "-c", "add.cube size=100", "-c",
                          "clip.add name=run loop=no", "-c", "clip.time at=1", "-c", move})
                    .status,
                0);
    }
  }

  bool stays(std::vector<std::string> words, const std::string& option = "") const {
    words.insert(words.end(), {"--clip", "run", "--frames", "3", "-o", "-", "stay.ved"});
    const RunResult resting = sandbox.ved(words);
    words.back() = "run.ved";
    if (!option.empty()) words.push_back(option);
    const RunResult running = sandbox.ved(words);
    EXPECT_EQ(running.status, 0) << running.err;
    return running.out == resting.out;
  }

  Sandbox sandbox;
};

TEST_F(TravelOptions, OnlyASheetPlaysInPlaceUnlessTold) {
  const std::vector<std::string> sheet{"render", "--size", "32x32", "--orbit", "90,20"};
  EXPECT_TRUE(stays(sheet));
  EXPECT_FALSE(stays(sheet, "--travel"));
  const std::vector<std::string> gif{"render", "--size", "32x32", "--format", "gif"};
  EXPECT_FALSE(stays(gif));
  EXPECT_TRUE(stays(gif, "--in-place"));
  const std::vector<std::string> table{"export", "--template", "bin", "--animate", "dots"};
  EXPECT_FALSE(stays(table));
  EXPECT_TRUE(stays(table, "--in-place"));
}

TEST_F(TravelOptions, ExcludeEachOther) {
  const RunResult both =
      sandbox.ved({"render", "run.ved", "-o", "a.png", "--in-place", "--travel"});
  EXPECT_EQ(both.status, 2);
  EXPECT_THAT(both.err, testing::HasSubstr("--in-place or --travel"));
}

}  // namespace
}  // namespace ved::test
