#include <gtest/gtest.h>

#include "figures.hpp"
#include "ved/ops/retarget.hpp"

namespace ved::test::figures {
namespace {

using ops::BuiltInClip;

Scene performing(Scene scene, BuiltInClip which) {
  const ops::FigureClip made = ops::built_in_clip(scene, {}, which);
  scene.clips = {made.clip};
  for (const auto& [object, motion] : made.motions)
    scene.objects[object].rig.motions[ClipId(0)] = motion;
  return scene;
}

Moment at_phase(const Scene& scene, double phase) {
  return {ClipId(0), phase * scene.clips[0].seconds};
}

/// The least and the greatest height of the lowest dot, as shares of the figure's height.
std::pair<double, double> clearances(const Scene& scene) {
  std::vector<double> all(65);
  for (std::size_t i = 0; i < all.size(); ++i)
    all[i] = lowest_dot(scene, at_phase(scene, i / 64.0)) / bounds(scene).size().y;
  return {std::ranges::min(all), std::ranges::max(all)};
}

std::vector<Scene> all_builds() {
  return {biped(), biped({.thigh = 18, .shin = 14, .foot = 16, .arm_way = {0, -1, 0}}), quadruped(),
          quadruped(20, 70), box_robot()};
}

TEST(BuiltInClips, OnlyRunsAndJumpsLeaveTheGroundAndNoneSinksIn) {
  for (const Scene& figure : all_builds()) {
    for (const auto which :
         {BuiltInClip::idle, BuiltInClip::walk, BuiltInClip::run, BuiltInClip::jump}) {
      const auto [least, most] = clearances(performing(figure, which));
      SCOPED_TRACE(testing::Message()
                   << "clip " << static_cast<int>(which) << ", height " << bounds(figure).size().y);
      EXPECT_NEAR(least, 0, 0.02);  // Between keys, feet move in arcs.
      EXPECT_EQ(most > 0.012, which == BuiltInClip::run || which == BuiltInClip::jump) << most;
      EXPECT_EQ(most > 0.15, which == BuiltInClip::jump) << most;
    }
  }
}

TEST(BuiltInClips, EndAsTheyBeginAndLoopsHaveFewKeys) {
  for (const Scene& figure : all_builds()) {
    for (const auto which :
         {BuiltInClip::idle, BuiltInClip::walk, BuiltInClip::run, BuiltInClip::jump}) {
      const Scene scene = performing(figure, which);
      EXPECT_EQ(scene.clips[0].loops, which != BuiltInClip::jump);
      const Mesh first = merged_mesh(posed_scene(scene, at_phase(scene, 0)));
      const Mesh last = merged_mesh(posed_scene(scene, at_phase(scene, 1)));
      for (const DotId dot : first.dot_ids())
        ASSERT_LT(glm::distance(first.dots[dot], last.dots[dot]), 0.01);
      for (const Object& object : scene.objects)
        EXPECT_LE(object.rig.motion_in(ClipId(0)).times().size(), scene.clips[0].loops ? 16 : 33);
    }
  }
}

TEST(BuiltInClips, IdleShiftsItsWeightOverFeetThatHoldStill) {
  const Scene scene = performing(biped(), BuiltInClip::idle);
  Bounds hips;
  for (int i = 0; i < 20; ++i) {
    const Moment moment = at_phase(scene, i / 20.0);
    hips.add(joint_at(scene, "Hips", moment));
    EXPECT_LT(glm::distance(joint_at(scene, "Foot.L", moment), joint_at(scene, "Foot.L")), 0.5);
    EXPECT_LT(bone_way(scene, "UpperArm.L", "Forearm.L", moment).y, -0.9);
  }
  EXPECT_GT(hips.size().x, 2);
}

TEST(BuiltInClips, ArmsSwingAgainstTheLegsAndKneesBendForward) {
  for (const auto which : {BuiltInClip::walk, BuiltInClip::run}) {
    const Scene scene = performing(biped(), which);
    double together = 0;
    for (int i = 0; i < 24; ++i) {
      const Moment moment = at_phase(scene, i / 24.0);
      const Vec3 thigh = bone_way(scene, "Thigh.L", "Shin.L", moment);
      together += thigh.z * bone_way(scene, "UpperArm.L", "Forearm.L", moment).z / 24;
      EXPECT_GE(glm::cross(thigh, bone_way(scene, "Shin.L", "Foot.L", moment)).x, -0.01);
    }
    EXPECT_LT(together, -0.03);
  }
}

TEST(BuiltInClips, AnAnimalWalksOnAtLeastTwoPawsThatGoBackAtOnePace) {
  const Scene scene = performing(quadruped(), BuiltInClip::walk);
  std::vector<double> paces;
  for (int i = 0; i < 12; ++i) {
    const Moment now = at_phase(scene, i / 12.0);
    const Moment next = at_phase(scene, (i + 1) / 12.0);
    int planted = 0;
    for (const char* paw : {"Foot.L", "Foot.R", "Hand.L", "Hand.R"}) {
      const Bounds before = box_of(scene, paw, now);
      const Bounds after = box_of(scene, paw, next);
      if (std::max(before.min.y, after.min.y) > 0.5) continue;
      ++planted;
      // A paw that rolls onto its toe changes its box.
      if (after.size().y < box_of(scene, paw, {}).size().y + 0.3)
        paces.push_back(before.center().z - after.center().z);
    }
    EXPECT_GE(planted, 2);
  }
  ASSERT_GE(paces.size(), 12);
  EXPECT_GT(std::ranges::min(paces), 0.75 * std::ranges::max(paces));
}

}  // namespace
}  // namespace ved::test::figures
