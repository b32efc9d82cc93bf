#include "editor/edits/scripted.hpp"
#include "support/stick_figure.hpp"
#include "ved/editor/limbs.hpp"

namespace ved::test {
namespace {

MATCHER_P(IsAtPlace, place, "is at " + to_text(place)) { return glm::distance(arg, place) < 1e-5; }

class PoseCommands : public testing::TestWithParam<Scene (*)()> {
 protected:
  Vec3 at(ObjectId id) const { return posed_pivot(user.work(), id); }

  Scripted user{"clip.add;clip.time at=0.5", GetParam()()};
};

TEST_P(PoseCommands, LimbsAreKnownByTheirShape) {
  const Limbs limbs(user.scene());
  EXPECT_THAT(limbs.feet(), testing::ElementsAre(stick::foot, stick::other_foot));
  EXPECT_EQ(limbs.ending_in(stick::hand).value_or(Limb()).upper, stick::upper_arm);
  EXPECT_FALSE(limbs.ending_in(stick::forearm));
  EXPECT_TRUE(limbs.is_root(stick::hips));
  EXPECT_FALSE(limbs.is_root(stick::chest));
}

TEST_P(PoseCommands, SwingingTurnsALimbAboutItsPivot) {
  user.run("pose.swing object=8 from=200,700,0 to=100,100,0");
  EXPECT_THAT(at(stick::upper_arm), IsAtPlace(Vec3(100, 700, 0)));
  EXPECT_THAT(at(stick::hand), IsAtPlace(Vec3(100, 400, 0)));
}

// Two sides of 200 over a base of 240 rise 160, and two of 150 over a base of 180 rise 120.
TEST_P(PoseCommands, AKneeBendsForwardAndTheFootStaysLevel) {
  user.run("pose.reach object=3 to=60,200,0");
  EXPECT_THAT(at(stick::foot), IsAtPlace(Vec3(60, 200, 0)));
  EXPECT_THAT(at(stick::shin), IsAtPlace(Vec3(60, 320, 160)));
  const Affine foot = placements_at(user.scene(), user.work().moment)[stick::foot];
  EXPECT_THAT(foot({60, 0, 90}), IsAtPlace(Vec3(60, 160, 90)));
}

TEST_P(PoseCommands, AnElbowBendsBackward) {
  user.run("pose.reach object=10 to=280,700,0");
  EXPECT_THAT(at(stick::hand), IsAtPlace(Vec3(280, 700, 0)));
  EXPECT_THAT(at(stick::forearm), IsAtPlace(Vec3(190, 700, -120)));
}

TEST_P(PoseCommands, ALimbPointsAtWhatItCannotReach) {
  user.run("pose.reach object=10 to=100,700,5000");
  EXPECT_THAT(at(stick::hand), IsAtPlace(Vec3(100, 700, 300)));
}

TEST_P(PoseCommands, PinnedFeetStayWhileTheHipsMove) {
  user.run("pose.shift object=0 by=0,-160,0 pinned=3");
  EXPECT_THAT(at(stick::foot), IsAtPlace(Vec3(60, 40, 0)));
  EXPECT_THAT(at(stick::shin), IsAtPlace(Vec3(60, 160, 160)));
  EXPECT_THAT(at(stick::other_foot), IsAtPlace(Vec3(-60, -120, 0)));
  user.run("pose.swing object=0 from=0,420,0 to=10,420,20 pinned=3");
  EXPECT_THAT(at(stick::foot), IsAtPlace(Vec3(60, 40, 0)));
}

TEST_P(PoseCommands, OnlyAHandOrAFootReaches) {
  EXPECT_THAT(user.refusal("pose.reach object=7 to=0,0,0"), testing::HasSubstr("pose.swing"));
  EXPECT_THAT(user.refusal("pose.shift object=0 by=0,1,0 pinned=7"),
              testing::HasSubstr("cannot be pinned"));
}

INSTANTIATE_TEST_SUITE_P(OfPartsAndOfJoints, PoseCommands,
                         testing::Values(&stick_figure, &skinned_stick_figure));

TEST(LooseFoot, StaysOnTheEndOfItsLeg) {
  Scene scene = skinned_stick_figure();
  const ObjectId foot(scene.objects.size());
  reassign_weights(scene.objects.back().mesh,
                   [&](ObjectId id) { return id == stick::foot ? foot : id; });
  scene.objects.push_back({.name = "Foot", .rig = {.pivot = Vec3(60, 40, 0), .is_joint = true}});
  Scripted user("clip.add;pose.reach object=15 to=60,200,0", scene);
  EXPECT_THAT(posed_pivot(user.work(), stick::shin), IsAtPlace(Vec3(60, 320, 160)));
  EXPECT_THAT(posed_pivot(user.work(), foot), IsAtPlace(Vec3(60, 200, 0)));
  user.run("pose.swing object=1 from=60,0,0 to=60,440,100");
  EXPECT_THAT(posed_pivot(user.work(), foot), IsAtPlace(Vec3(60, 440, 240)));
}

TEST(MirrorTwin, IsNamedLeftAndRightAndMovesAsTheImageDoes) {
  Scripted user(
      "add.cube size=100;add.cube size=200,40,40 at=200,0,0;object.rename name=Arm;"
      "object.pivot at=100,0,0;object.parent to=0;clip.add;key.set "
      "turn=0,0,90;clip.use;mirror.twin");
  const Objects& objects = user.scene().objects;
  EXPECT_EQ(objects[1].name, "Arm.L");
  EXPECT_EQ(objects[2].name, "Arm.R");
  EXPECT_EQ(objects[2].rig.parent, ObjectId(0));
  const Mesh raised = posed_scene(user.scene(), {ClipId(0), 0}).objects[2].mesh;
  EXPECT_THAT(bounds(raised).center(), IsAtPlace(Vec3(-100, 100, 0)));
  EXPECT_GT(volume(raised), 0);
}

}  // namespace
}  // namespace ved::test
