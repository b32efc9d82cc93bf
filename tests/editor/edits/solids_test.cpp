#include "editor/edits/scripted.hpp"
#include "ved/editor/refusal.hpp"

namespace ved::test {
namespace {

constexpr std::string_view two_cubes =
    "add.cube size=200; cursor at=100,100,100; add.cube size=200;";

TEST(SolidCommands, TheResultReplacesTheActiveObject) {
  for (const auto& [command, expected] :
       {std::pair{"union", 15e6}, {"subtract", 7e6}, {"intersect", 1e6}}) {
    Scripted user(std::string(two_cubes) + "select.objects ids=1,0;" + command);
    ASSERT_EQ(user.scene().objects.size(), 1);
    EXPECT_EQ(user.scene().objects[0].name, "Cube");
    EXPECT_TRUE(is_solid(user.model(), expected));
  }
}

TEST(SolidCommands, TheOthersCanStay) {
  Scripted user(std::string(two_cubes) + "select.objects ids=0,1; subtract keep=yes");
  EXPECT_TRUE(is_solid(user.scene().objects[0].mesh, 8e6));
  EXPECT_TRUE(is_solid(user.scene().objects[1].mesh, 7e6));
  EXPECT_EQ(user.refusal("union"), "select two objects or more");
}

TEST(SolidCommands, ALiveMirrorCountsWhole) {
  Scripted user(
      "add.cube size=200; mirror axis=x live=yes; cursor at=-100,0,0; add.cube size=100; "
      "select.objects "
      "ids=1,0");
  EXPECT_THAT(user.run("subtract"),
              testing::ElementsAre("line 1: the live mirror of Cube was applied"));
  EXPECT_TRUE(is_solid(user.model(), 8e6 - 5e5));
}

TEST(SolidCommands, AnOpenOperandGetsItsOpenEdgesSelected) {
  Editor editor;
  run_script(editor, "add.cube\nadd.plane segments=1\nselect.objects ids=1,0");
  const Scene before = editor.scene();
  EXPECT_THROW(editor.work_out(Invocation("subtract")), Refusal);
  EXPECT_EQ(editor.work().selection.mode, SelectMode::objects);
  EXPECT_THAT(error_of([&] { editor.run("subtract"); }),
              testing::StartsWith("Plane is not a closed solid: it has 4 open edges"));
  EXPECT_TRUE(editor.scene() == before);
  EXPECT_EQ(editor.work().selection.parts.at(ObjectId(1)).edges.size(), 4);
}

TEST(SolidCommands, ADecalGoesIntoTheSurface) {
  Scripted user(
      "add.cube size=200; cursor at=0,300,0; add.plane size=50 segments=1; select.objects ids=0,1");
  EXPECT_EQ(user.refusal("decal"), "Cube: it is not flat, or has no faces");
  user.run("select.objects ids=1,0; decal");
  EXPECT_EQ(user.scene().objects.size(), 1);
  EXPECT_EQ(user.model().polygon_count(), 8);
  EXPECT_TRUE(is_solid(user.model(), 8e6));
}

TEST(SolidCommands, TheKnifeSelectsItsCutOnEitherSideOfAMirror) {
  for (const char* points : {"50,-100,100/50,100,100", "-50,-100,100/-50,100,100"}) {
    Scripted user(std::string("add.cube size=200; mirror axis=x live=yes; knife points=") + points);
    EXPECT_EQ(user.selection().mode, SelectMode::edges);
    EXPECT_EQ(user.selection().size(), 1);
    EXPECT_TRUE(is_solid(user.model(), 8e6));
  }
}

TEST(SolidCommands, AnInsetFacePushedThroughMakesATunnel) {
  Scripted user("select.polygons ids=1; inset amount=100; extrude distance=-400",
                scene_of(manual_cube()));
  EXPECT_TRUE(is_solid(user.model(), cube_volume - 16e6));
  EXPECT_EQ(euler_number(user.model()), 0);
}

TEST(SolidCommands, AWholeSidePushedInShortensTheSolid) {
  Scripted user("select.polygons ids=1; extrude distance=-100", scene_of(manual_cube()));
  EXPECT_TRUE(is_solid(user.model(), 0.75 * cube_volume));
  EXPECT_EQ(user.model().polygon_count(), 6);
  EXPECT_EQ(user.refusal("extrude distance=-300"), "nothing would be left of the solid");
}

TEST(SolidCommands, ALoopOfLinesInAnotherLeavesAHole) {
  Scripted user;
  for (const int size : {300, 100}) {
    for (const auto& [x, y] : {std::pair{-1, -1}, {1, -1}, {1, 1}, {-1, 1}})
      user.run(fmt::format("dot.add at={},{},0", x * size, y * size));
  }
  for (int dot = 0; dot < 8; ++dot)
    user.run(fmt::format("polygon.add dots={},{}", dot, dot / 4 * 4 + (dot + 1) % 4));
  user.run("select.none; fill-holes");
  EXPECT_EQ(user.model().polygon_count(), 2);
  EXPECT_DOUBLE_EQ(area(user.model()), 600 * 600 - 200 * 200);
}

}  // namespace
}  // namespace ved::test
