#include <gmock/gmock.h>

#include "editor/edits/scripted.hpp"
#include "ops/figures.hpp"
#include "support/block_figures.hpp"
#include "support/sandbox.hpp"
#include "ved/io/formats.hpp"
#include "ved/io/merge.hpp"

namespace ved::test::figures {
namespace {

using testing::HasSubstr;

TEST(BorrowCommand, AddsAWalkPutsItInUseAndNumbersASecond) {
  Scripted user("clip.borrow;clip.borrow name=Walk;clip.borrow name=jump", biped());
  EXPECT_THAT(user.scene().clips, testing::ElementsAre(testing::Field(&Clip::name, "walk"),
                                                       testing::Field(&Clip::name, "walk 2"),
                                                       testing::Field(&Clip::name, "jump")));
  EXPECT_EQ(user.work().moment, Moment{ClipId(2)});
  EXPECT_THAT(user.refusal("clip.borrow name=fly"), HasSubstr("idle, walk, run or jump"));
  EXPECT_THAT(Scripted("add.cube").refusal("clip.borrow"), HasSubstr("'rig.add'"));
}

TEST(BorrowCommand, TakesAClipOfAFile) {
  Scene source = box_robot();
  source.clips = {{"still"}, {"point", 2, false}};
  source.objects[2].rig.motions[ClipId(1)].turn = {{0, Vec3(0)}, {2, {-90, 0, 0}}};
  const Sandbox sandbox;
  save_scene(source, sandbox / "robot.ved");
  const std::string borrow = "clip.borrow file=" + value_text((sandbox / "robot.ved").string());

  Scripted user(borrow + " name=point", biped());
  EXPECT_EQ(user.scene().clips, std::vector{source.clips[1]});
  EXPECT_GT(bone_way(user.scene(), "UpperArm.L", "Hand.L", {ClipId(0), 2}).z, 0.999);
  EXPECT_THAT(user.refusal(borrow),
              HasSubstr("robot.ved: there is no clip 'walk': the model has still and point"));
}

TEST(BorrowCommand, MovesOnlyTheActiveFigure) {
  Scene scene = biped();
  merge_into(scene, quadruped());
  const ObjectId hips = named(scene, "Hips");
  const ObjectId tail = named(scene, "Tail");
  for (const ObjectId active : {hips, tail}) {
    const Scripted user(fmt::format("select.objects ids={};clip.borrow", active.value), scene);
    EXPECT_EQ(user.scene().objects[hips].rig.motions.size(), active == hips);
    EXPECT_EQ(user.scene().objects[tail].rig.motions.size(), active == tail);
  }
}

TEST(BorrowCommand, AFittedSkeletonWalksOnTheGround) {
  for (const auto& [kind, blocks] :
       {std::pair("biped", person_with_arms_out()), {"quadruped", animal_blocks(true)}}) {
    const Scripted user(fmt::format("rig.add kind={};clip.borrow", kind), scene_of(fused(blocks)));
    for (const double time : {0.0, 0.2, 0.4, 0.6, 0.8})
      EXPECT_NEAR(lowest_dot(user.scene(), {ClipId(0), time}), 0, 1.5) << kind;
  }
}

TEST(BorrowCommand, TheRobotSampleWalksWithItsArmsAgainstItsLegs) {
  const Scripted user("clip.borrow", load_scene(source_path("assets/samples/robot.ved")).scene);
  const auto swing = [&](const char* part) {
    return pose_of(user.scene(), named(user.scene(), part), user.work().moment).turn.x;
  };
  EXPECT_LT(swing("Left leg") * swing("Right leg"), -100);
  EXPECT_LT(swing("Left leg") * swing("Left arm"), -100);
}

}  // namespace
}  // namespace ved::test::figures
