#include <gtest/gtest.h>

#include "support/desk.hpp"
#include "ved/geometry/polygon.hpp"

namespace ved {

TEST(ClassicKeys, TheKeypadMovesTheCursorCoarseAndFine) {
  test::Desk desk;
  desk.keys({"Keypad 8", "Keypad 6", "Keypad 6", "Keypad -"});
  EXPECT_EQ(desk.bench.work().cursor, Vec3(20, 10, -10));
  desk.bench.run(Invocation(any_command("option.coarse")));
  desk.keys({"Down", "Left", "Page Down", "C"});
  EXPECT_EQ(desk.mesh().dots[0], Vec3(19, 9, -9));
}

TEST(ClassicKeys, TheKeypadFollowsTheScreensAxes) {
  test::Desk desk;
  desk.bench.run(Invocation(any_command("view.top")));
  desk.keys({"Keypad 8", "Keypad +", "Keypad +"});
  EXPECT_EQ(desk.bench.work().cursor, Vec3(0, 20, -10));
  desk.bench.run(Invocation(any_command("view.right")));
  desk.bench.views.viewpoint(ViewId::main).orbit({10, 20, 0});
  desk.keys({"Keypad 6"});
  EXPECT_EQ(desk.bench.work().cursor, Vec3(0, 20, -20));
}

TEST(ClassicKeys, WithADotSelectedANewOneGoesOnTopAndMoves) {
  test::Desk desk;
  desk.keys({"C", "N", "C", "Keypad 6", "Escape", "Keypad 8"});
  EXPECT_EQ(desk.mesh().dots.to_vector(), (std::vector<Vec3>{{0, 0, 0}, {10, 0, 0}}));
  EXPECT_EQ(desk.bench.work().cursor, Vec3(0, 10, 0));
}

TEST(ClassicKeys, ErasingADotInUseShrinksItsPolygons) {
  test::Desk desk;
  desk.run({"add.cube", "select.none"});
  desk.keys({"E"});
  EXPECT_EQ(desk.mesh().dot_count(), 7U);
  EXPECT_EQ(desk.mesh().corners.size(), 24U - 3);
  desk.keys({"Shift+U"});
  EXPECT_EQ(desk.mesh().polygon_count(), 5U);
  desk.keys({"Shift+E"});
  EXPECT_EQ(desk.bench.work().scene.counts().dots, 0U);
}

TEST(ClassicKeys, TypedDotsMakeAPolygonAndNoneIsPickedTwice) {
  test::Desk desk;
  desk.keys({"C", "Right", "C", "Up", "C", "Shift+C", "0", "Space", "1", "Space", "1", "Space"});
  EXPECT_EQ(desk.bench.prompts.message.text, "dot 1 is picked already");
  desk.keys({"7", "Space"});
  EXPECT_TRUE(desk.bench.prompts.message.is_error);
  desk.keys({"2", "Enter"});
  ASSERT_EQ(desk.mesh().polygon_count(), 1U);
  EXPECT_EQ(unit_normal({desk.mesh(), PolygonId(0)}), Vec3(0, 0, 1));
  EXPECT_EQ(desk.bench.prompts.dialog_request, Dialog::color_chart);

  desk.keys({"0", "Enter", "2", "Enter", "Backspace", "1", "Enter", "2", "Enter", "W", "Enter"});
  EXPECT_EQ(unit_normal({desk.mesh(), PolygonId(1)}), Vec3(0, 0, -1));
}

TEST(ClassicKeys, ErasingADotWhilePickingStartsOver) {
  test::Desk desk;
  desk.keys({"C", "Right", "C", "Up", "C", "Shift+C", "2", "Space", "1", "Space", "E", "0", "Enter",
             "Enter"});
  EXPECT_EQ(desk.mesh().corners.to_vector(), std::vector{DotId(0)});
}

TEST(ClassicKeys, TheSpinIsTheSameAtAnyFrameRate) {
  for (const int frames : {1, 7, 240}) {
    test::Desk desk;
    desk.keys({"Shift+A", "Shift+Y"});
    for (int frame = 0; frame < frames; ++frame) desk.bench.update(2.0 / frames);
    EXPECT_LT(glm::distance(desk.bench.views.spin.angles, Vec3(90, 0, 90)), 1e-9);
    desk.keys({"Shift+R"});
    desk.bench.update(1);
    EXPECT_EQ(desk.bench.views.camera(ViewId::main).rotation, Mat3(1));
  }
}

TEST(ClassicKeys, TheViewGoesAwayCloserAndBack) {
  test::Desk desk;
  const double& distance = desk.bench.views.viewpoint(ViewId::main).distance;
  desk.keys({"<"});
  EXPECT_GT(distance, 1024);
  desk.keys({">", ">"});
  EXPECT_LT(distance, 1024);
  desk.keys({"."});
  EXPECT_EQ(distance, 1024);
}

}  // namespace ved
