#include <gmock/gmock.h>

#include "support/sandbox.hpp"
#include "support/shapes.hpp"
#include "ved/geometry/turning.hpp"
#include "ved/model/animation_checks.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/measure.hpp"

namespace ved::test {
namespace {

constexpr ClipId walk{0};

/// A hand about x = 10, listed before the arm that it follows. The arm turns a quarter by 1 s.
Scene hand_and_arm() {
  Scene scene{
      .objects = {{"Hand", box({9, -1, -1}, {11, 1, 1})}, {"Arm", box({0, 0, 0}, {9, 1, 1})}},
      .clips = {{"Walk", 2}}};
  scene.objects[0].rig = {.parent = ObjectId(1), .pivot = Vec3(10, 0, 0)};
  scene.objects[1].rig.pivot = Vec3(2, 0, 0);
  scene.objects[1].rig.motions[walk].turn = {{0}, {1, {0, 0, 90}}};
  return scene;
}

TEST(Animation, GoesBetweenKeysByTheEasingOfTheEarlier) {
  const auto at_a_quarter = [](Easing easing) {
    return pose_at({.move = {{0, Vec3(0), easing}, {1, Vec3(32)}}}, {}, 0.25).move.x;
  };
  EXPECT_EQ(at_a_quarter(Easing::step), 0);
  EXPECT_EQ(at_a_quarter(Easing::linear), 8);
  EXPECT_EQ(at_a_quarter(Easing::eased), 5);  // 3 t^2 - 2 t^3 is 5/32.
}

TEST(Animation, LoopsFromTheLastKeyToTheFirstOrHoldsItsEnds) {
  const Motion motion{.move = {{1, Vec3(0)}, {3, Vec3(8)}}};
  EXPECT_EQ(pose_at(motion, {"", 4}, 0).move.x, 4);
  EXPECT_EQ(pose_at(motion, {"", 4}, 7.5).move.x, 6);
  EXPECT_EQ(pose_at(motion, {"", 4, false}, 0).move.x, 0);
  EXPECT_EQ(pose_at(motion, {"", 4, false}, 7.5).move.x, 8);
  EXPECT_EQ(frame_time({"", 4}, 3, 4), 3);
  EXPECT_EQ(frame_time({"", 4, false}, 3, 4), 4);
}

TEST(Posing, ShapesThenScalesAboutThePivotThenFollowsTheParent) {
  Scene scene = hand_and_arm();
  Object& hand = scene.objects[0];
  hand.mesh.edit_shapes() = {std::vector(8, Vec3(2, 0, 0))};
  hand.rig.motions[walk] = {.scale = {{0, Vec3(3)}}, .shape = {{0, {{0, 0.5}}}}};
  // 11 after the shape, 13 after the scale, and so 11 from the arm's pivot.
  EXPECT_EQ(bounds(posed_scene(scene, {walk, 1}).objects[0].mesh).center(), Vec3(2, 11, 0));
  const Scene staged = evaluated_scene(scene, {walk, 1});
  EXPECT_EQ(bounds(staged).max.y, 14);
  EXPECT_TRUE(staged.objects[1].mesh.dots.same_as(scene.objects[1].mesh.dots));
}

TEST(Posing, KeepsFacesOutwardWhenAKeyMirrors) {
  Scene scene = hand_and_arm();
  scene.objects[0].rig.motions[walk].scale = {{0, {-1, 1, 1}}};
  EXPECT_NEAR(volume(posed_scene(scene, {walk, 0}).objects[0].mesh), 8, 1e-9);
}

TEST(Turning, ReachesTheRotationThatIsAskedFor) {
  const Vec3 axis = glm::normalize(Vec3(1, -2, 0.5));
  for (const Vec3& start : {Vec3(0), Vec3(10, 90, 20), Vec3(200, -130, 700)}) {
    const Mat3 wanted = rotation_about(axis, 250) * rotation_xyz(start);
    const Mat3 reached = rotation_xyz(turned_further(start, axis, 250));
    for (int i = 0; i < 3; ++i) EXPECT_LT(glm::distance(reached[i], wanted[i]), 1e-9);
    EXPECT_LT(glm::distance(nearest_angles(rotation_xyz(start), start), start), 1e-6);
  }
  EXPECT_EQ(turned_further({30, 0, 90}, {0, 1, 0}, 720), Vec3(750, 0, 90));
}

TEST(AnimationChecks, NameTheCause) {
  const auto complaint = [](void (*spoil)(Rig&)) {
    Scene scene = hand_and_arm();
    spoil(scene.objects[1].rig);
    return error_of([&] { validate_animation(scene); });
  };
  using testing::HasSubstr;
  EXPECT_EQ(complaint([](Rig&) {}), "no error");
  EXPECT_THAT(complaint([](Rig& rig) { rig.parent = ObjectId(0); }), HasSubstr("own ancestor"));
  EXPECT_THAT(complaint([](Rig& rig) { rig.parent = ObjectId(2); }), HasSubstr("is object 2"));
  EXPECT_THAT(complaint([](Rig& rig) { rig.motions[walk].turn.edit()[1].value.x = std::nan(""); }),
              HasSubstr("Arm in clip 'Walk': the key at 1 s must hold finite"));
  EXPECT_THAT(complaint([](Rig& rig) { rig.motions[walk].turn.edit()[1].time = 0; }),
              HasSubstr("order"));
  EXPECT_THAT(complaint([](Rig& rig) { rig.motions[walk].turn.edit()[1].time = 3; }),
              HasSubstr("outside"));
  EXPECT_THAT(complaint([](Rig& rig) { rig.motions[ClipId(1)].move = {{0}}; }),
              HasSubstr("clip 1"));
  EXPECT_THAT(complaint([](Rig& rig) {
                rig.motions[walk].shape = {{0, {{0, 1}}}};
              }),
              HasSubstr("names shape 0"));
  EXPECT_THAT(complaint([](Rig& rig) {
                rig.motions[walk].scale = {{0, Vec3(1e12)}};
              }),
              HasSubstr("could carry Hand"));
}

}  // namespace
}  // namespace ved::test
