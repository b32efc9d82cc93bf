#include "editor/edits/scripted.hpp"

namespace ved::test {
namespace {

using testing::HasSubstr;

TEST(Modeling, ARecess) {
  const Scripted user(
      "add.cube size=400; select.facing direction=0,1,0; inset amount=50; extrude distance=-100; "
      "color index=2");
  EXPECT_TRUE(is_solid(user.model(), cube_volume - 9e6));
  EXPECT_EQ(user.model().styles[top_face].color, 2);
}

TEST(Modeling, AnAmountIsRefusedOnlyIfNoObjectHasRoomForIt) {
  for (const std::string tool : {"bevel amount", "inset each=yes amount", "solidify thickness"}) {
    Scripted user("add.cube; cursor at=500,0,0; add.cube size=30; select.objects ids=0,1");
    EXPECT_THAT(user.refusal(tool + "=250"), testing::HasSubstr("less than 200 "));
    EXPECT_THAT(user.run(tool + "=50"), testing::ElementsAre(testing::HasSubstr("little room")));
    EXPECT_TRUE(is_solid(user.model())) << tool;
  }
}

TEST(Modeling, BevelTakesEveryEdgeFromAnyMode) {
  for (const std::string mode : {"dots", "edges", "polygons", "objects"}) {
    const Scripted user("select.mode to=" + mode + "; select.all; bevel amount=50",
                        scene_of(manual_cube()));
    EXPECT_TRUE(is_solid(user.model(), 176e6 / 3)) << mode;
  }
}

TEST(Modeling, WholeModelToolsNeedNoSelection) {
  const Scripted user(
      "add.cube; add.torus; select.none; cut; subdivide; triangulate; weld; orient; "
      "merge-polygons; fill-holes");
  EXPECT_TRUE(user.selection().empty());
  EXPECT_EQ(user.scene().objects[0].mesh.polygon_count(), 6);
}

TEST(Modeling, LooseDotsAreAnOutlineForTheLathe) {
  EXPECT_TRUE(is_solid(Scripted("dot.add at=0,30,0; dot.add at=10,0,0; lathe").model(), 3000));
}

TEST(Modeling, CollapsingATopMakesAPyramid) {
  EXPECT_TRUE(
      is_solid(Scripted("add.cube; select.polygons ids=4; collapse").model(), cube_volume / 3));
}

TEST(Modeling, AFixNamesItsKind) {
  EXPECT_TRUE(
      is_solid(Scripted("add.cube; select.polygons ids=2; flip; fix kind=flipped-neighbor").model(),
               cube_volume));
}

TEST(BakedMirror, JoinsTheHalvesAndDropsTheWallBetween) {
  const Mesh model = Scripted("add.cube; move by=200,0,0; mirror axis=x").model();
  EXPECT_EQ(model.polygon_count(), 10);
  EXPECT_TRUE(is_solid(model, 2 * cube_volume));
}

TEST(BakedMirror, AnEdgeOfTheImageExtrudesInTheSameWinding) {
  const Scripted user("mirror axis=x; select.edges ids=4-5; extrude distance=100",
                      scene_of(grid(1, 1)));
  EXPECT_EQ(area(user.model()), 30000);
  EXPECT_EQ(findings_of(user.model()), "open-edge");
}

TEST(BakedMirror, SaysWhichHalfItKeptAndNeverLeavesNothing) {
  Scripted user("add.cube; move by=-100,0,0");
  EXPECT_THAT(user.run("mirror").at(0), HasSubstr("negative half"));
  EXPECT_TRUE(is_solid(user.model(), 1.5 * cube_volume));
  user.run("add.plane");
  EXPECT_THAT(user.refusal("mirror axis=y"), HasSubstr("no polygons to mirror"));
}

constexpr std::string_view half_cube = "add.cube; mirror live=yes";

TEST(LiveMirror, DotsNeitherLeaveThePlaneNorPassThroughIt) {
  Scripted user(half_cube);
  user.run("select.facing direction=0,1,0; move by=100,0,0");
  EXPECT_TRUE(is_solid(user.model(), 1.25 * cube_volume));
  user.run("move by=-1000,0,0");
  EXPECT_EQ(selected_bounds(user.scene(), user.selection()).size().x, 0);
}

TEST(LiveMirror, GoesAlongWithItsObject) {
  Scripted user(half_cube);
  user.run("move by=0.1,0,0; scale by=0.7; rotate by=0,90,0; scale by=1,1,-1");
  EXPECT_EQ(user.scene().objects[0].mirror.value().axis, Axis::z);
  EXPECT_TRUE(is_solid(user.model(), 0.343 * cube_volume));
  EXPECT_THAT(user.run("rotate by=0,30,0").at(0), HasSubstr("applied"));
  EXPECT_TRUE(is_solid(user.model(), 0.343 * cube_volume));
}

TEST(LiveMirror, ToolsGiveWhatTheyGiveOnTheWhole) {
  for (const std::string tool :
       {"select.facing; inset amount=50; extrude distance=-100",
        "select.facing; extrude; bevel amount=10", "subdivide smooth=yes levels=2",
        "select.facing; erase; fill-holes", "select.facing; collapse", "flip; orient",
        "bevel amount=30", "triangulate; merge-polygons"}) {
    Scripted live(half_cube);
    live.run(tool);
    EXPECT_TRUE(live.scene().objects[0].mirror.has_value());
    EXPECT_TRUE(is_solid(live.model(), volume(Scripted("add.cube; mirror; " + tool).model())))
        << tool;
  }
}

TEST(LiveMirror, IsAppliedOrRemoved) {
  Scripted user(half_cube);
  user.run("mirror.apply");
  EXPECT_TRUE(is_solid(user.scene().objects[0].mesh, cube_volume));
  EXPECT_THAT(user.refusal("mirror.off"), HasSubstr("no live mirror"));
  user.run("undo; mirror.off");
  EXPECT_EQ(user.model().polygon_count(), 5);
}

}  // namespace
}  // namespace ved::test
