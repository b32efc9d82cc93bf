#include "ved/ops/travel.hpp"

#include <gtest/gtest.h>

#include "figures.hpp"

namespace ved::test::figures {
namespace {

Scene moving_cube(Track<Vec3> keys) {
  Scene scene = scene_of(box(Vec3(-50), Vec3(50)));
  scene.clips = {{"go", 1, false}};
  scene.objects[0].rig.motions[ClipId(0)].move = std::move(keys);
  return scene;
}

Vec3 center_in_place(Scene scene, double time) {
  ops::take_out_travel(scene, ClipId(0));
  return bounds(posed_scene(scene, {ClipId(0), time}).objects[0].mesh).center();
}

TEST(Travel, GoesWhileSwayJumpsAndSurgeStay) {
  const Scene scene = moving_cube({{0, Vec3(0)}, {0.5, {70, 200, 310}}, {1, {0, 40, 600}}});
  EXPECT_LT(glm::distance(center_in_place(scene, 0.5), {70, 200, 10}), 1e-6);
  EXPECT_LT(glm::distance(center_in_place(scene, 1), {0, 40, 0}), 1e-6);
}

TEST(Travel, GoesAtAnyPace) {
  for (const Easing easing : {Easing::eased, Easing::step}) {
    const Scene scene = moving_cube({{0.3, Vec3(0), easing}, {0.8, {400, 0, -300}}});
    for (const double time : {0.2, 0.4, 0.7, 0.9})
      EXPECT_LT(glm::length(center_in_place(scene, time)), 0.5) << time;
  }
}

TEST(Travel, IsNotWhatComesBackOrLeavesAPartBehind) {
  const Scene there_and_back = moving_cube({{0, Vec3(0)}, {0.5, {0, 0, 600}}, {1, Vec3(0)}});
  EXPECT_EQ(center_in_place(there_and_back, 0.5), Vec3(0, 0, 600));
  Scene thrown = moving_cube({{0, Vec3(0)}, {1, {0, 0, 600}}});
  thrown.objects.push_back({.name = "Thrower", .mesh = box(Vec3(0), Vec3(9))});
  EXPECT_EQ(center_in_place(thrown, 1), Vec3(0, 0, 600));
  thrown.objects[1].hidden = true;
  EXPECT_EQ(center_in_place(thrown, 1), Vec3(0));
}

TEST(Travel, GoesFromASkinButAFallStays) {
  Scene scene = biped();
  scene.clips = {{"go", 1, true}, {"fall", 1, false}};
  std::map<ClipId, Motion>& hips = scene.objects[named(scene, "Hips")].rig.motions;
  hips[ClipId(0)].move = {{0, Vec3(0)}, {1, {0, 0, 300}}};
  hips[ClipId(1)] = {.move = {{0, Vec3(0)}, {1, {0, -82, -92}}},
                     .turn = {{0, Vec3(0)}, {1, {-90, 0, 0}}}};
  for (const ClipId clip : IdRange<ClipId>(2)) ops::take_out_travel(scene, clip);
  EXPECT_NEAR(box_of(scene, "Head", {ClipId(0), 0.7}).center().z, 0, 1e-6);
  EXPECT_NEAR(joint_at(scene, "Hips", {ClipId(1), 1}).z, -92, 1e-6);
}

}  // namespace
}  // namespace ved::test::figures
