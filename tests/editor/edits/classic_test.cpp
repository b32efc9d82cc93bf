#include "editor/edits/scripted.hpp"

namespace ved::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view triangle =
    "dot.add at=0,0,0; dot.add at=10,0,0; dot.add at=0,10,0; polygon.add dots=0,1,2 color=2";

TEST(Classic, ADotGoesToTheCursorOrOnTopOfTheSelectedOne) {
  Scripted user("cursor at=1,2,3; dot.add");
  EXPECT_TRUE(user.selection().empty());
  user.run("cursor at=0,0,0; dot.next; dot.add; move by=10,0,0");
  EXPECT_EQ(user.model().dots.to_vector(), (std::vector<Vec3>{{1, 2, 3}, {11, 2, 3}}));
  EXPECT_EQ(user.selected(), dots({1}));
}

TEST(Classic, SteppingCyclesFromTheLastOneMade) {
  Scripted user(triangle);
  user.run("dot.previous");
  EXPECT_EQ(user.selected(), dots({1}));
  user.run("dot.next; dot.next");
  EXPECT_EQ(user.selected(), dots({0}));
  user.run("polygon.next");
  EXPECT_TRUE(user.selection().contains(PolygonRef{ObjectId(0), PolygonId(0)}));
}

TEST(Classic, ErasingMakesTheOneBeforeCurrent) {
  Scripted user("add.cube; select.dots ids=3; dot.erase");
  EXPECT_EQ(user.selected(), dots({2}));
  user.run("select.none; dot.erase");
  EXPECT_TRUE(user.selection().empty());
  EXPECT_EQ(user.model().dot_count(), 6);
  user.run("dot.erase-all");
  EXPECT_THAT(user.refusal("dot.erase"), HasSubstr("no dots"));
}

TEST(Classic, ErasingAPolygonKeepsItsDotsButEraseDoesNot) {
  Scripted user(triangle);
  user.run("polygon.erase");
  EXPECT_EQ(user.model().dot_count(), 3);
  user.run("undo; select.polygons ids=0; erase");
  EXPECT_EQ(user.model().dot_count(), 0);
}

TEST(Classic, ANewFaceIsWhatTheNextCommandWorksOn) {
  Scripted user(triangle);
  user.run("extrude distance=6");
  EXPECT_DOUBLE_EQ(volume(user.model()), 10 * 10 / 2.0 * 6);
}

TEST(Classic, APolygonNeedsDistinctDotsThatExist) {
  Scripted user(triangle);
  EXPECT_THAT(user.refusal("polygon.add dots=0,1,1"), HasSubstr("dot 1 is listed twice"));
  EXPECT_THAT(user.refusal("polygon.add dots=0,1,3"), HasSubstr("no dot 3"));
}

TEST(Classic, ScalingByTwoAndAHalfRestoresTheModel) {
  Scripted user("cursor at=10,20,30; add.sphere; select.none");
  const Scene before = user.scene();
  user.run("scale by=2");
  EXPECT_EQ(bounds(user.scene()).center(), Vec3(20, 40, 60));
  user.run("scale by=0.5");
  EXPECT_TRUE(user.scene() == before);
  EXPECT_THAT(user.refusal("scale by=0"), HasSubstr("scale of 0"));
  EXPECT_THAT(user.refusal("scale by=1e11"), HasSubstr("1e+12"));
}

TEST(Clipboard, TwoDotsOfATriangleComeWithoutIt) {
  Scripted user(triangle);
  user.run("select.dots ids=0,1; copy; paste");
  EXPECT_EQ(user.model().dot_count(), 5);
  EXPECT_EQ(user.model().polygon_count(), 1);
  EXPECT_EQ(user.selected(), dots({3, 4}));
}

TEST(Clipboard, PastedPolygonsKeepTheirColorUnderAnotherPalette) {
  Scripted user("add.cube; color rgb=123456; copy; palette.use name=gameboy; paste");
  const Object& pasted = user.scene().objects.at(1);
  EXPECT_EQ(pasted.name, "Cube 2");
  EXPECT_EQ(user.scene().palette[pasted.mesh.styles[0].color].color.hex(), 0x123456);
}

TEST(Clipboard, ADuplicateIsSelected) {
  const Scripted user("add.cube; select.polygons ids=0..5; duplicate; move by=500,0,0");
  EXPECT_TRUE(is_solid(user.model(), 2 * cube_volume));
  EXPECT_EQ(bounds(user.scene()).size().x, 900);
}

TEST(Objects, JoinAndSeparateAreOpposites) {
  Scripted user("add.cube; cursor at=600,0,0; add.cone");
  const Scene two = user.scene();
  user.run("select.all; join");
  EXPECT_EQ(user.scene().objects.size(), 1);
  user.run("separate");
  EXPECT_EQ(user.scene().objects.at(1).mesh, two.objects[1].mesh);
  user.run("undo; undo");
  EXPECT_TRUE(user.scene() == two);
}

TEST(Objects, WhatIsHiddenIsNotSelected) {
  Scripted user("add.cube; select.polygons ids=4; isolate; select.mode to=dots; select.all");
  EXPECT_EQ(user.selected(), dots({0, 3, 4, 7}));
  user.run("reveal; select.polygons ids=4; hide; select.all");
  EXPECT_EQ(user.selection().size(), 5);
}

TEST(Selecting, GrowsShrinksAndInverts) {
  Scripted user("add.plane segments=5; select.polygons ids=12; select.grow");
  EXPECT_EQ(user.selection().size(), 9);
  user.run("select.shrink; select.invert");
  EXPECT_EQ(user.selection().size(), 24);
  user.run("select.polygons ids=0,12 how=toggle; select.polygons ids=1,2 how=remove");
  EXPECT_EQ(user.selection().size(), 22);
}

TEST(Selecting, FindsSimilarPolygons) {
  Scripted user("add.cube; subdivide; select.polygons ids=0; select.coplanar");
  EXPECT_EQ(user.selection().size(), 4);
  user.run("color index=3; paint ids=1 index=3; select.color");
  EXPECT_EQ(user.selection().size(), 5);
  user.run("select.connected");
  EXPECT_EQ(user.selection().size(), 24);
  EXPECT_THAT(user.refusal("select.facing direction=1,1,1"), HasSubstr("no polygon faces"));
  EXPECT_THAT(user.refusal("select.edges ids=0-6"), HasSubstr("no edge joins dots 0 and 6"));
}

TEST(Transforming, UsesThePivot) {
  const auto middle_after = [](const std::string& command) {
    return bounds(Scripted("cursor at=500,0,0; add.cube; cursor at=0,100,0; " + command).scene())
        .center();
  };
  EXPECT_EQ(middle_after("rotate by=0,0,90"), Vec3(500, 0, 0));
  EXPECT_EQ(middle_after("rotate by=0,0,90 pivot=origin"), Vec3(0, 500, 0));
  EXPECT_EQ(middle_after("rotate axis=0,0,5 angle=90 pivot=cursor"), Vec3(100, 600, 0));
  EXPECT_EQ(middle_after("scale by=2 about=400,0,0"), Vec3(600, 0, 0));
  EXPECT_EQ(middle_after("center on=ground"), Vec3(0, 200, 0));
  EXPECT_EQ(middle_after("align axis=y to=cursor"), Vec3(500, 100, 0));
  EXPECT_TRUE(
      is_solid(Scripted("add.cube; select.polygons ids=4,5; scale by=0.5 pivot=each").model(),
               cube_volume / 4));
}

}  // namespace
}  // namespace ved::test
