#include <gtest/gtest.h>

#include "support/desk.hpp"

namespace ved {
namespace {

std::string obstacle_of(const test::Desk& desk, std::string_view id) {
  return desk.bench.obstacle(any_command(id));
}

TEST(Obstacles, HistoryCommandsSayWhatIsMissing) {
  test::Desk desk;
  EXPECT_EQ(obstacle_of(desk, "undo"), "nothing to undo");
  EXPECT_EQ(obstacle_of(desk, "repeat"), "nothing to repeat");
  desk.run({"add.cube"});
  EXPECT_EQ(obstacle_of(desk, "undo"), "");
  EXPECT_EQ(obstacle_of(desk, "repeat"), "");
  EXPECT_EQ(obstacle_of(desk, "redo"), "nothing to redo");
  desk.run({"undo"});
  EXPECT_EQ(obstacle_of(desk, "redo"), "");
}

TEST(Obstacles, TheTargetPreviewNeedsATarget) {
  test::Desk desk;
  EXPECT_EQ(obstacle_of(desk, "view.target"), "choose a machine in the Target tab first");
  desk.run({"target name=gba"});
  EXPECT_EQ(obstacle_of(desk, "view.target"), "");
}

}  // namespace
}  // namespace ved
