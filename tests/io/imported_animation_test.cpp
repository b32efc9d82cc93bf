#include <cmath>
#include <glm/trigonometric.hpp>

#include "animated_gltf.hpp"
#include "ved/geometry/turning.hpp"

namespace ved::test {
namespace {

class ImportedClips : public testing::Test {
 protected:
  static constexpr std::string_view one_node = R"([{"mesh":0}])";

  static const Motion& first_motion(const Scene& scene) {
    return scene.objects.at(0).rig.motions.at(ClipId(0));
  }

  AnimatedGltf file;
};

TEST_F(ImportedClips, StepsJumpAndTheEndsAreHeld) {
  file.key(0, "translation", "STEP", {0.5, 1}, {0, 0, 1, 0, 0, 2});
  file.key(0, "scale", "LINEAR", {0, 2}, {1, 1, 1, 1, 1, 1});
  const Scene scene = file.load(one_node).scene;
  EXPECT_THAT(scene.clips, ElementsAre(Clip{"go", 2, true}));
  for (const auto& [time, z] : {std::pair(0.1, 1), {0.999, 1}, {1, 2}, {1.9, 2}})
    EXPECT_EQ(posed_dots(scene, "go", time)[0].z, z) << time;
  EXPECT_THAT(first_motion(scene).scale, IsEmpty());
}

TEST_F(ImportedClips, ACubicSplineIsFollowed) {
  // z is the cube of the time.
  file.key(0, "translation", "CUBICSPLINE", {0, 2},
           {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 12, 0, 0, 8, 0, 0, 0});
  const Scene scene = file.load(one_node).scene;
  for (const double time : {0.3, 1.0, 1.77})
    EXPECT_NEAR(posed_dots(scene, "go", time)[0].z, time * time * time, 8 * 2e-4);
}

TEST_F(ImportedClips, ASplineWithLevelEndsIsOneEasedKey) {
  file.key(0, "translation", "CUBICSPLINE", {0, 2},
           {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 8, 0, 0, 0});
  EXPECT_EQ(first_motion(file.load(one_node).scene).move,
            (Track<Vec3>{{0, Vec3(0), Easing::eased}, {2, {0, 0, 8}}}));
}

TEST_F(ImportedClips, AWheelNeedsTwoKeysEvenAboutY) {
  file.key(0, "rotation", "LINEAR", {0, 1, 2, 3, 4},
           {0, 0, 0, 1,         0, half_root,  0, half_root, 0, 1,
            0, 0, 0, half_root, 0, -half_root, 0, 0,         0, 1});
  EXPECT_EQ(first_motion(file.load(one_node).scene).turn,
            (Track<Vec3>{{0, Vec3(0)}, {4, {0, 360, 0}}}));
}

TEST_F(ImportedClips, ASlantedTurnUnderAMirroredParentKeepsItsAxis) {
  file.key(1, "rotation", "LINEAR", {0, 1}, {0, 0, 0, 1, 0.5, 0.5, 0.5, 0.5});
  const Scene scene =
      file.load(R"([{"scale":[-2,2,2],"children":[1]},{"mesh":0,"translation":[1,0,0]}])").scene;
  ASSERT_EQ(scene.objects.size(), 1);
  EXPECT_EQ(scene.objects[0].rig.pivot, Vec3(-2, 0, 0));
  EXPECT_THAT(scene.objects[0].mesh.shapes(), IsEmpty());
  for (const double time : {0.2, 0.55, 0.97}) {
    std::vector<Vec3> dots{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    const Mat3 turn = rotation_about(glm::normalize(Vec3(1)), 120 * time);
    for (Vec3& dot : dots) dot = (turn * dot + Vec3(1, 0, 0)) * Vec3(-2, 2, 2);
    EXPECT_LT(set_distance(posed_dots(scene, "go", time), dots), 2 * glm::radians(0.02));
  }
}

TEST_F(ImportedClips, AnEmptyGroupIsMadeOnlyForSeveralParts) {
  file.turn_a_quarter_about_z(0);
  EXPECT_EQ(file.load(R"([{"children":[1]},{"mesh":0}])").scene.objects.size(), 1);
  const Scene scene = file.load(R"([{"name":"hub","children":[1,2]},{"mesh":0},{"mesh":0}])").scene;
  ASSERT_EQ(scene.objects.size(), 3);
  EXPECT_EQ(scene.objects[2].name, "hub");
  EXPECT_EQ(scene.objects[1].rig.parent, ObjectId(2));
}

TEST_F(ImportedClips, ATurnWithinAStretchedParentIsSheared) {
  file.turn_a_quarter_about_z(2);
  // The parent is stretched along a slanted line, and the child is askew to that at rest.
  const Scene scene = file.load(R"([{"scale":[3,1,2],"rotation":[0.6,0,0,0.8],"children":[1]},
    {"rotation":[0,0.6,0,0.8],"children":[2]},
    {"mesh":0,"translation":[1,2,3],"rotation":[0,0,0.6,0.8]}])")
                          .scene;
  const Mat3 parent = glm::mat3_cast(Quat(0.8, 0.6, 0, 0)) * Mat3(3, 0, 0, 0, 1, 0, 0, 0, 2) *
                      glm::mat3_cast(Quat(0.8, 0, 0.6, 0));
  const auto turned_by = [&](const Mat3& turn) {
    std::vector<Vec3> dots{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    for (Vec3& dot : dots) dot = parent * (turn * dot + Vec3(1, 2, 3));
    return dots;
  };
  EXPECT_THAT(scene.objects.at(0).mesh.shapes(), IsEmpty());
  EXPECT_LT(set_distance(rest_dots(scene), turned_by(glm::mat3_cast(Quat(0.8, 0, 0, 0.6)))), 1e-9);
  EXPECT_LT(set_distance(posed_dots(scene, "go", 1.0 / 3), turned_by(rotation_xyz({0, 0, 30}))),
            3 * glm::radians(0.02));
}

TEST_F(ImportedClips, WhatGrowsFromNothingIsASpeckAtRest) {
  file.key(0, "scale", "LINEAR", {0, 1}, {0, 0, 0, 4, 4, 4});
  const Scene scene = file.load(R"([{"mesh":0,"scale":[0,0,0]}])").scene;
  EXPECT_LT(set_distance(rest_dots(scene), {Vec3(0)}), 0.01);
  EXPECT_LT(set_distance(posed_dots(scene, "go", 0.5), {Vec3(0), {2, 0, 0}, {0, 2, 0}}), 1e-9);
}

TEST_F(ImportedClips, MorphTargetsKeepApartWhatTheyPart) {
  const std::size_t places = file.rows(3, {0, 0, 0, 0, 0, 0, 0, 1, 0});
  file.primitive = fmt::format(R"("attributes":{{"POSITION":{}}},"targets":[{{"POSITION":{}}}])",
                               places, file.rows(3, {0, 0, 0, 1, 0, 0, 0, 0, 0}));
  file.key(0, "weights", "LINEAR", {0, 1}, {0, 1});
  const Scene scene = file.load(R"([{"mesh":0,"scale":[4,1,1]}])").scene;
  EXPECT_THAT(posed_dots(scene, "go", 0.25), ElementsAre(Vec3(0), Vec3(1, 0, 0), Vec3(0, 1, 0)));
  const Scene half = file.load(R"([{"mesh":0,"scale":[4,1,1],"weights":[0.5]}])").scene;
  EXPECT_EQ(posed_dots(half, "go", 0.25), posed_dots(scene, "go", 0.25));
}

TEST_F(ImportedClips, ADamagedClipLeavesAStillModelAndANote) {
  file.key(0, "translation", "LINEAR", {0, 1}, {0, 0, 0, 0, NAN, 0});
  const Loaded loaded = file.load(one_node);
  EXPECT_THAT(loaded.notes, ElementsAre(HasSubstr("'go' has a key that is not finite")));
  EXPECT_THAT(loaded.scene.clips, IsEmpty());
  EXPECT_EQ(loaded.scene.counts().polygons, 1);
}

TEST_F(ImportedClips, AMovingCameraLeavesTheModelStill) {
  file.turn_a_quarter_about_z(1);
  const Loaded loaded = file.load(R"([{"mesh":0},{"camera":0}])");
  const Scene& scene = loaded.scene;
  EXPECT_THAT(loaded.notes, ElementsAre("1 clip moves no part of the model, and is left out"));
  EXPECT_THAT(scene.clips, IsEmpty());
  EXPECT_EQ(scene.objects.at(0).rig, Rig());
}

TEST(ColladaClips, ComeBackFromTheOtherProcess) {
  const Scene scene = load_scene(data_path("slide.dae")).scene;
  ASSERT_EQ(scene.clips.size(), 1);
  EXPECT_EQ(scene.clips[0].seconds, 2);
  // The file has z up, and moves along it.
  EXPECT_LT(
      set_distance(posed_dots(scene, scene.clips[0].name, 0.5), {{5, 2, 0}, {6, 2, 0}, {5, 2, -1}}),
      1e-6);
}

TEST(Md2, FramesBecomeClipsByTheirNames) {
  const std::string bytes = contents_of(data_path("flag.md2"));
  const Scene scene = parse_scene(bytes, "flag.md2").scene;
  EXPECT_THAT(scene.clips, ElementsAre(Clip{"stand", 0.1}, Clip{"wave", 0.2}));
  EXPECT_EQ(unit_normal(Outline(scene.objects[0].mesh, PolygonId(0))), Vec3(0, 1, 0));
  // The last vertex is 3 high in one frame and 6 in the next, which leads back to the first.
  for (const double time : {0.05, 0.15})
    EXPECT_LT(
        set_distance(posed_dots(scene, "wave", time), {{10, 0, 0}, {10, 0, -2}, {11, 4.5, 0}}),
        1e-9);
  for (std::size_t size = 0; size < bytes.size(); ++size)
    EXPECT_THAT(parse_error(bytes.substr(0, size), "a.md2"), HasSubstr("a.md2")) << size;
}

}  // namespace
}  // namespace ved::test
