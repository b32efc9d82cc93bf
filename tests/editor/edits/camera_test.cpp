#include "editor/edits/animated.hpp"
#include "ved/io/formats.hpp"
#include "ved/model/staging.hpp"

namespace ved::test {
namespace {

using testing::HasSubstr;

CameraView live_view(const Scene& scene, double time) {
  return staging_at(scene, {ClipId(0), time}).camera.value_or(CameraView());
}

Vec3 sight_of(const CameraView& view) { return -view.axes[2]; }

/// A cube at the origin, and a camera that goes around it with a key at each quarter.
constexpr std::string_view circling_camera =
    "add.cube size=2;camera.add at=0,5,10 look-at=0,0,0;clip.add seconds=8;"
    "clip.time at=2;camera.set at=10,5,0 look-at=0,0,0;"
    "clip.time at=4;camera.set at=0,5,-10 look-at=0,0,0;"
    "clip.time at=6;camera.set at=-10,5,0 look-at=0,0,0";

TEST(Cameras, StandAndLookWhereTheyAreTold) {
  Scripted user("camera.add name=Eye at=3,4,0 look-at=0,0,0 fov=90");
  const CameraView view = camera_view(user.scene(), find_camera(user.scene(), "eye"), {});
  EXPECT_TRUE(same_place(view.eye, {3, 4, 0}));
  EXPECT_TRUE(same_place(view.target(), Vec3(0)));
  EXPECT_TRUE(same_place(view.axes[0], {0, 0, -1}));
  EXPECT_NEAR(view.focal_length(200), 100, 1e-9);
  EXPECT_THAT(user.refusal("camera.add at=1,1,1 look-at=1,1,1"), HasSubstr("where it stands"));
  user.run("camera.add at=0,9,0 look-at=0,0,0");
  EXPECT_TRUE(same_place(sight_of(camera_view(user.scene(), ObjectId(1), {})), {0, -1, 0}));
}

TEST(Cameras, MoveAndTurnLikeAnyObject) {
  Scripted user("camera.add at=0,3,4 look-at=0,0,0;move by=1,0,0;rotate by=0,90,0");
  const CameraView view = camera_view(user.scene(), ObjectId(0), {});
  EXPECT_TRUE(same_place(view.eye, {1, 3, 4}));
  EXPECT_TRUE(same_place(sight_of(view), {-0.8, -0.6, 0}));
}

TEST(Cameras, AFlightAroundALoopStaysLevelAndDoesNotUnwind) {
  const Scripted user(circling_camera);
  for (int step = 0; step < 80; ++step) {
    const CameraView view = live_view(user.scene(), step * 0.1);
    EXPECT_NEAR(view.axes[0].y, 0, 1e-9) << step;
    EXPECT_GT(glm::dot(sight_of(view), unit_or_zero(-view.eye)), 0.995) << step;
  }
  // Halfway along, a Catmull-Rom spline weighs its four points -1, 9, 9 and -1 sixteenths.
  EXPECT_TRUE(same_place(live_view(user.scene(), 1).eye, {6.25, 5, 6.25}));
  EXPECT_TRUE(same_place(live_view(user.scene(), 7).eye, {-6.25, 5, 6.25}));
}

TEST(SmoothKeys, HaveNoJumpInSpeedAndKeepHolds) {
  Scripted user(cube_at("0,0,0") +
                "clip.add seconds=6 loop=no;clip.time at=1;key.set move=4,0,0;clip.time at=4;"
                "key.set move=4,9,0;clip.time at=6;key.set move=4,9,0;"
                "key.ease to=smooth keys=0@0,0@1,0@4");
  const auto velocity = [&](double time) {
    return (posed_center(user, 0, time + 1e-6) - posed_center(user, 0, time)) / 1e-6;
  };
  EXPECT_LT(glm::distance(velocity(1 - 1e-6), Vec3(2, 1.5, 0)), 1e-3);
  EXPECT_LT(glm::distance(velocity(1), Vec3(2, 1.5, 0)), 1e-3);
  EXPECT_LT(glm::length(velocity(0)), 1e-3);
  EXPECT_TRUE(same_place(posed_center(user, 0, 5), {4, 9, 0}));
}

TEST(Cameras, AimAtWhatMovesAndCarryTheirChildren) {
  Scripted user(cube_at("0,0,0") + cube_at("0,0,8") +
                "camera.add at=0,0,10 look-at=0,0,0;camera.aim to=0;object.parent object=1 to=2;"
                "clip.add loop=no;clip.time at=1;key.set object=0 move=10,0,10");
  EXPECT_TRUE(same_place(sight_of(live_view(user.scene(), 1)), {1, 0, 0}));
  EXPECT_TRUE(same_place(live_view(user.scene(), 0.5).target(), {5, 0, 5}));
  EXPECT_TRUE(same_place(posed_center(user, 1, 1), {2, 0, 10}));
  EXPECT_THAT(user.refusal("camera.aim to=1"), HasSubstr("carries"));
}

TEST(Cameras, KeepTheirAimWhenObjectsAreRenumbered) {
  Scripted user(cube_at("9,9,9") + cube_at("5,0,0") +
                "camera.add at=0,0,0 look-at=0,0,-1;camera.aim to=1;select.objects ids=0;erase");
  EXPECT_TRUE(same_place(camera_view(user.scene(), ObjectId(1), {}).target(), {5, 0, 0}));
  user.run("select.objects ids=0;erase");
  EXPECT_TRUE(same_place(sight_of(camera_view(user.scene(), ObjectId(0), {})), {1, 0, 0}));
}

TEST(Cameras, FollowLinesAtAnEvenPaceAndLookAhead) {
  Scripted user(
      "camera.add at=0,0,50 look-at=0,0,0;dot.add at=30,0,-10;dot.add at=0,0,-10;dot.add at=0,0,0;"
      "polygon.add dots=0,1;polygon.add dots=1,2;clip.add seconds=4 loop=no;"
      "camera.follow path=1 height=2");
  EXPECT_TRUE(same_place(live_view(user.scene(), 0).eye, {0, 2, 0}));
  EXPECT_TRUE(same_place(live_view(user.scene(), 1).eye, {0, 2, -10}));
  EXPECT_TRUE(same_place(live_view(user.scene(), 4).eye, {30, 2, -10}));
  EXPECT_TRUE(same_place(sight_of(live_view(user.scene(), 0)), {0, 0, -1}));
  EXPECT_TRUE(same_place(sight_of(live_view(user.scene(), 4)), {1, 0, 0}));
  EXPECT_TRUE(user.scene().objects[1].hidden);
}

TEST(Cameras, AClipCutsBetweenThem) {
  Scripted user(
      "camera.add at=0,0,9;camera.add at=9,0,0;clip.add seconds=4;clip.time at=1;camera.cut;"
      "clip.time at=3;camera.cut object=0");
  const auto live = [&](double time) { return live_view(user.scene(), time).object.value; };
  EXPECT_EQ(std::tuple(live(0.9), live(1), live(2.9), live(3), live(5.5)),
            std::tuple(0U, 1U, 1U, 0U, 1U));
  user.run("key.move keys=1@1 by=1");
  EXPECT_EQ(std::tuple(live(1.9), live(2)), std::tuple(0U, 1U));
}

TEST(Cameras, AFieldOfViewInAClipIsAKey) {
  Scripted user("camera.add fov=60;clip.add loop=no;clip.time at=1;camera.set fov=20");
  EXPECT_NEAR(live_view(user.scene(), 0).fov, 60, 1e-9);
  EXPECT_NEAR(live_view(user.scene(), 1).fov, 20, 1e-9);
}

TEST(SceneKeys, AnObjectAppearsAndVanishesWithItsChildren) {
  Scripted user(cube_at("0,0,0") + cube_at("5,0,0") +
                "object.parent to=0;clip.add seconds=3;clip.time at=1;key.show object=0;"
                "clip.time at=2;key.hide object=0");
  for (const auto& [time, hidden] : {std::pair(0.99, true), {1, false}, {1.99, false}, {2, true}}) {
    for (const Object& object : evaluated_scene(user.scene(), {ClipId(0), time}).objects)
      EXPECT_EQ(object.hidden, hidden) << time;
  }
  EXPECT_FALSE(user.scene().objects[0].hidden);
}

TEST(SceneKeys, ObjectsThatAppearApartAreNotJoined) {
  Scripted user(cube_at("0,0,0") + cube_at("5,0,0") +
                "clip.add;clip.time at=0.5;key.show;select.objects ids=0,1");
  EXPECT_THAT(user.refusal("join"), HasSubstr("different times"));
  user.run("key.show;join");
  EXPECT_TRUE(evaluated_scene(user.scene(), {ClipId(0), 0}).objects[0].hidden);
}

TEST(SceneKeys, ColorsAndLightChangeOnlyAtTheirTimes) {
  Scripted user(
      "palette.set index=2 rgb=c80000;light ambient=0.2;background rgb=000064;"
      "clip.add seconds=2 loop=no;clip.time at=2;palette.set index=2 rgb=0000c8;light ambient=0.6;"
      "background rgb=640000");
  const Scene middle = evaluated_scene(user.scene(), {ClipId(0), 1});
  EXPECT_EQ(middle.palette[2].color, (Rgb{100, 0, 100}));
  EXPECT_NEAR(middle.light.ambient, 0.4, 1e-12);
  EXPECT_EQ(middle.background, (Rgb{50, 0, 50}));
  EXPECT_EQ(user.scene().palette[2].color, (Rgb{200, 0, 0}));

  user.run("clip.set seconds=4;key.move keys=scene@4 by=-1;key.ease keys=scene@0 to=step");
  EXPECT_EQ(staging_at(user.scene(), {ClipId(0), 2.9}).palette[2].color, (Rgb{200, 0, 0}));
  EXPECT_EQ(staging_at(user.scene(), {ClipId(0), 3}).palette[2].color, (Rgb{0, 0, 200}));
  user.run("key.erase keys=scene@0,scene@3");
  EXPECT_TRUE(user.scene().clips[0].keys.empty());
}

TEST(SceneKeys, FadesHoldTheirLevelsInALoop) {
  const Scripted user(
      "palette.set index=0 rgb=c8c8c8;background rgb=6464c8;clip.add seconds=10;fade.in;"
      "clip.time at=10;fade.out seconds=4 rgb=fafafa");
  const auto at = [&](double time) { return staging_at(user.scene(), {ClipId(0), time}); };
  EXPECT_EQ(at(0).palette[0].color, Rgb());
  EXPECT_EQ(at(1).background, (Rgb{50, 50, 100}));
  EXPECT_EQ(at(4).palette, user.scene().palette);
  EXPECT_EQ(at(8).palette[0].color, (Rgb{225, 225, 225}));
  EXPECT_EQ(at(10).palette[0].shadow, (Rgb{250, 250, 250}));
}

TEST(SceneKeys, FollowTheirColorToItsNewPlace) {
  Scripted user(
      "add.cube color=5;clip.add loop=no;clip.time at=1;palette.set index=5 rgb=010203;"
      "palette.reduce colors=1");
  const Scene end = evaluated_scene(user.scene(), {ClipId(0), 1});
  ASSERT_EQ(end.palette.size(), 1);
  EXPECT_EQ(end.palette[end.objects[0].mesh.styles[0].color].color, (Rgb{1, 2, 3}));
}

TEST(SceneKeys, AreSavedAndUndone) {
  const Scripted user(std::string(circling_camera) +
                      ";camera.set fov=30;camera.add;camera.aim to=0;camera.cut;key.hide object=0;"
                      "palette.set index=1 rgb=123456;light maximum=0.5;background rgb=abcdef;"
                      "fade.out;clip.use;background rgb=112233");
  EXPECT_EQ(parse_scene(encode_scene(user.scene(), "a.ved").bytes, "a.ved").scene, user.scene());
  Scripted again("", user.scene());
  again.run("clip.use name=Clip;clip.erase;undo");
  EXPECT_EQ(again.scene(), user.scene());
}

TEST(Cameras, AGlbFliesAimsAndCutsAlike) {
  const Scripted user(std::string(circling_camera) +
                      ";camera.add name=Still at=30,2,3 fov=35;camera.aim to=0;clip.time at=5;"
                      "camera.cut;key.set object=0 move=0,7,0");
  const Scene read = parse_scene(encode_scene(user.scene(), "a.glb").bytes, "a.glb").scene;
  const auto expect_alike = [&](const char* name, ObjectId original, double time) {
    const CameraView got = camera_view(read, find_camera(read, name), {ClipId(0), time});
    const CameraView wanted = camera_view(user.scene(), original, {ClipId(0), time});
    EXPECT_LT(glm::distance(got.eye, wanted.eye), 0.02) << name << time;
    for (int axis = 0; axis < 3; ++axis)
      EXPECT_LT(glm::distance(got.axes[axis], wanted.axes[axis]), 0.003) << name << time;
  };
  for (int step = 0; step < 26; ++step) {
    expect_alike("Camera", ObjectId(1), step * 0.3);
    expect_alike("Still", ObjectId(2), step * 0.3);
    expect_alike("Cuts", ObjectId(step * 0.3 < 5 ? 1 : 2), step * 0.3);
  }
  EXPECT_NEAR(camera_view(read, find_camera(read, "Still"), {}).fov, 35, 1e-9);
}

}  // namespace
}  // namespace ved::test
