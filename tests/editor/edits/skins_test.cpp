#include "editor/edits/scripted.hpp"
#include "support/bounds_equality.hpp"
#include "support/stick_figure.hpp"
#include "ved/target/export.hpp"

namespace ved::test {
namespace {

/// The skin is object 14. Its left arm points up, so the hand's box is centered on 100,1030,0.
class Skins : public testing::Test {
 protected:
  Bounds posed_box() const { return bounds(posed_scene(user.scene(), {ClipId(0), 0})); }
  double top() const { return posed_box().max.y; }

  Scripted user{"clip.add;key.set object=8 turn=0,0,90;clip.use;select.objects ids=14",
                skinned_stick_figure()};
};

TEST(SkinWeights, KeepTheFourLargestSharesAndAddUpToOne) {
  const SkinWeights weights = SkinWeights::of(std::vector<JointShare>{{ObjectId(1), 1},
                                                                      {ObjectId(2), 2},
                                                                      {ObjectId(3), 0.5},
                                                                      {{}, 3},
                                                                      {ObjectId(1), 3},
                                                                      {ObjectId(4), 1}});
  EXPECT_EQ(weights.share_of(ObjectId(1)), 0.4);
  EXPECT_EQ(weights.share_of(ObjectId()), 0.3);
  EXPECT_EQ(weights.share_of(ObjectId(3)), 0);
}

TEST_F(Skins, ADotGoesToTheWeightedMeanOfItsJoints) {
  EXPECT_NEAR(top(), 1060, 1e-9);
  user.run("skin.paint joint=7 points=460,700,0 radius=90 amount=0.25");
  // The fingertips are at 460,725 at rest, and at 75,1060 with the arm.
  const Mesh posed = posed_scene(user.scene(), {ClipId(0), 0}).objects[14].mesh;
  const Mesh& rest = user.scene().objects[14].mesh;
  const auto tip = std::ranges::find(rest.dots, Vec3(460, 725, 25)) - rest.dots.begin();
  EXPECT_NEAR(glm::distance(posed.dots[tip], Vec3(171.25, 976.25, 25)), 0, 1e-9);
}

TEST_F(Skins, TheSkeletonGoesAlongInEveryMode) {
  user.run("move by=1000,0,0;select.mode to=dots;select.all;scale by=2 about=1000,0,0");
  EXPECT_NEAR(top(), 2120, 1e-6);
  EXPECT_NEAR(posed_box().max.x, 1250, 1e-6);
}

TEST_F(Skins, TheSkeletonIsDroppedAndAlignedWithItsSkin) {
  user.run("move by=0,500,0;drop");
  EXPECT_NEAR(top(), 1060, 1e-6);
  user.run("select.all;cursor at=0,100,0;align axis=y to=cursor;drop;scale by=2 pivot=each;drop");
  EXPECT_NEAR(top(), 2120, 1e-6);
}

TEST_F(Skins, ARigidSkinIsExportedAsThePartsThatItWasMadeOf) {
  ExportSettings settings;
  settings.template_name = "json";
  settings.name = "figure";
  settings.clip = "Clip";
  settings.animate = Animate::parts;
  const Scripted parts("object.add;object.rename name=Skin;clip.add;key.set object=8 turn=0,0,90",
                       stick_figure());
  EXPECT_EQ(export_scene(user.scene(), settings, "a.ved").bytes,
            export_scene(parts.scene(), settings, "a.ved").bytes);
  user.run("skin.paint joint=7 points=460,700,0 radius=90 amount=0.25");
  EXPECT_THAT(export_scene(user.scene(), settings, "a.ved").notes,
              testing::Contains(testing::HasSubstr("no longer bends")));
}

TEST_F(Skins, ACopyGetsASkeletonOfItsOwn) {
  for (const char* copying : {"duplicate", "copy;paste"}) {
    user.run(fmt::format("select.objects ids=14;{};move by=0,0,500;move by=0,2000,0", copying));
    EXPECT_NEAR(top(), 3060, 1e-6) << copying;
    EXPECT_EQ(joints_in(user.scene()).size(), 28U);
    user.run("undo;undo;undo");
  }
}

TEST_F(Skins, PastedPolygonsFollowTheSameJoints) {
  user.run("select.mode to=polygons;select.all;copy;erase;paste");
  EXPECT_NEAR(top(), 1060, 1e-9);
  EXPECT_EQ(joints_in(user.scene()).size(), 14U);
}

TEST_F(Skins, AnErasedJointsDotsFollowItsParent) {
  user.run("select.objects ids=3,10;erase");
  EXPECT_NEAR(top(), 1060, 1e-9);
}

TEST(ErasedParent, LeavesItsChildFullTurnsThatEndWhereTheyBegan) {
  Scripted user(
      "add.cube;add.cube size=400,20,20;object.parent to=0;clip.add;clip.time at=1;"
      "key.set object=0 turn=0,360,0;key.set object=1 turn=0,360,0;select.objects ids=0;"
      "erase children=no");
  EXPECT_NEAR(bounds(posed_scene(user.scene(), {ClipId(0), 0.125})).size().z, 400, 1);
}

TEST_F(Skins, WhatHangsFromAJointJoinsTheSkinWithoutShapeKeys) {
  user.run("add.cube size=100,10,10 at=520,700,0;object.parent to=10;select.all;join");
  EXPECT_NEAR(top(), 1170, 1e-9);
  EXPECT_TRUE(user.scene().objects.back().mesh.shapes().empty());
}

TEST_F(Skins, TheMirrorImageFollowsTheTwinJoints) {
  for (const char* live : {"yes", "no"}) {
    user.run(fmt::format("mirror keep=positive live={}", live));
    EXPECT_NEAR(top(), 1060, 1e-9);
    EXPECT_NEAR(posed_box().min.x, -460, 1e-9) << "the right arm stays out";
    const Scene evaluated = evaluated_scene(user.scene(), {ClipId(0), 0});
    EXPECT_EQ(bounds(evaluated), posed_box());
  }
}

TEST_F(Skins, ADotThatIsMovedInAPoseGoesWhereItWasPut) {
  user.run("clip.use name=Clip;select.mode to=dots;select.all;move by=0,7,0");
  EXPECT_NEAR(top(), 1067, 1e-9);
}

TEST_F(Skins, MovingTheSkinInAClipMovesItsSkeleton) {
  user.run("clip.use name=Clip;move by=0,7,0");
  EXPECT_NEAR(top(), 1067, 1e-9);
}

}  // namespace
}  // namespace ved::test
