#include <fmt/ranges.h>

#include <cmath>
#include <glm/trigonometric.hpp>

#include "animation_support.hpp"
#include "io/streams/encoding.hpp"

namespace ved::test {
namespace {

/// A glTF file with one mesh and one clip, "go". The mesh starts as a triangle.
class AnimatedGltf {
 public:
  /// Returns the accessor's number.
  std::size_t rows(std::size_t width, std::initializer_list<float> numbers) {
    accessors_.push_back(fmt::format(
        R"({{"bufferView":0,"byteOffset":{},"componentType":5126,"count":{},"type":"{}"}})",
        bytes_.size(), numbers.size() / width,
        width == 1 ? "SCALAR" : fmt::format("VEC{}", width)));
    bytes_ += packed(numbers);
    return accessors_.size() - 1;
  }

  void key(int node, std::string_view path, std::string_view interpolation,
           std::initializer_list<float> times, std::initializer_list<float> values) {
    channels_.push_back(fmt::format(R"({{"sampler":{},"target":{{"node":{},"path":"{}"}}}})",
                                    samplers_.size(), node, path));
    const std::size_t input = rows(1, times);
    const std::size_t output = rows(path == "weights" ? 1 : path == "rotation" ? 4 : 3, values);
    samplers_.push_back(fmt::format(R"({{"input":{},"output":{},"interpolation":"{}"}})", input,
                                    output, interpolation));
  }

  /// Two triangles that share the edge from (1, 0, 0) to (0, 1, 0), and a skin of nodes 1 and 2.
  void skin(std::initializer_list<float> weights) {
    const std::size_t places = rows(3, {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0});
    const std::size_t joints =
        rows(4, {0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0});
    primitive = fmt::format(R"("attributes":{{"POSITION":{},"JOINTS_0":{},"WEIGHTS_0":{}}})",
                            places, joints, rows(4, weights));
  }

  Loaded load(std::string_view nodes) const {
    return parse_scene(
        fmt::format(R"({{"asset":{{"version":"2.0"}},"nodes":{},"skins":[{{"joints":[1,2]}}],
          "meshes":[{{"primitives":[{{{}}}]}}],"accessors":[{}],
          "animations":[{{"name":"go","channels":[{}],"samplers":[{}]}}],
          "bufferViews":[{{"buffer":0,"byteLength":{}}}],"buffers":[{{"uri":"data:;base64,{}"}}]}})",
                    nodes, primitive, fmt::join(accessors_, ","), fmt::join(channels_, ","),
                    fmt::join(samplers_, ","), bytes_.size(), io::encode_base64(bytes_)),
        "a.gltf");
  }

 private:
  std::string bytes_;
  std::vector<std::string> accessors_;
  std::vector<std::string> channels_;
  std::vector<std::string> samplers_;

 public:
  std::string primitive =
      fmt::format(R"("attributes":{{"POSITION":{}}})", rows(3, {0, 0, 0, 1, 0, 0, 0, 1, 0}));
};

class ImportedClips : public testing::Test {
 protected:
  static constexpr float half_root = 0.70710678F;
  static constexpr std::string_view one_node = R"([{"mesh":0}])";
  static constexpr std::string_view skeleton =
      R"([{"mesh":0,"skin":0},{"name":"hip","children":[2]},{"name":"knee"}])";

  void turn_a_quarter_about_z(int node) {
    file.key(node, "rotation", "LINEAR", {0, 1}, {0, 0, 0, 1, 0, 0, half_root, half_root});
  }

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
  turn_a_quarter_about_z(0);
  EXPECT_EQ(file.load(R"([{"children":[1]},{"mesh":0}])").scene.objects.size(), 1);
  const Scene scene = file.load(R"([{"name":"hub","children":[1,2]},{"mesh":0},{"mesh":0}])").scene;
  ASSERT_EQ(scene.objects.size(), 3);
  EXPECT_EQ(scene.objects[2].name, "hub");
  EXPECT_EQ(scene.objects[1].rig.parent, ObjectId(2));
}

TEST_F(ImportedClips, ATurnWithinAStretchedParentBecomesShapes) {
  turn_a_quarter_about_z(1);
  const Scene scene = file.load(R"([{"scale":[3,1,1],"children":[1]},{"mesh":0}])").scene;
  const Vec2 turned = cos_sin(30);
  EXPECT_LT(set_distance(posed_dots(scene, "go", 1.0 / 3),
                         {Vec3(0), {3 * turned.x, turned.y, 0}, {-3 * turned.y, turned.x, 0}}),
            0.007);
}

TEST_F(ImportedClips, WhatGrowsFromNothingKeepsItsDots) {
  file.key(0, "scale", "LINEAR", {0, 1}, {0, 0, 0, 4, 4, 4});
  const Scene scene = file.load(R"([{"mesh":0,"scale":[0,0,0]}])").scene;
  EXPECT_THAT(posed_dots(scene, "go", 0.5), ElementsAre(Vec3(0), Vec3(2, 0, 0), Vec3(0, 2, 0)));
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

TEST_F(ImportedClips, ARigidSkinBecomesParts) {
  file.skin({1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0});
  turn_a_quarter_about_z(2);
  const Scene scene = file.load(skeleton).scene;
  ASSERT_EQ(scene.objects.size(), 2);
  EXPECT_EQ(scene.objects[1].name, "knee");
  EXPECT_EQ(scene.objects[1].rig.parent, ObjectId(0));
  EXPECT_THAT(scene.objects[1].mesh.shapes(), IsEmpty());
  EXPECT_THAT(posed_dots(scene, "go", 1),
              ElementsAre(Vec3(0), Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 1, 0), Vec3(-1, 1, 0),
                          Vec3(-1, 0, 0)));
}

TEST_F(ImportedClips, ASkinThatBendsBecomesShapes) {
  file.skin({1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0, 1, 0, 0, 0});
  turn_a_quarter_about_z(2);
  const Scene scene = file.load(skeleton).scene;
  ASSERT_EQ(scene.objects.size(), 1);
  const Vec3 corner(1, 1, 0);
  EXPECT_LT(glm::distance(posed_dots(scene, "go", 0.3).at(3),
                          (corner + rotation_xyz({0, 0, 27}) * corner) / 2.0),
            0.003);
}

TEST_F(ImportedClips, ADamagedClipLeavesAStillModelAndANote) {
  file.key(0, "translation", "LINEAR", {0, 1}, {0, 0, 0, 0, NAN, 0});
  const Loaded loaded = file.load(one_node);
  EXPECT_THAT(loaded.notes, ElementsAre(HasSubstr("'go' has a key that is not finite")));
  EXPECT_THAT(loaded.scene.clips, IsEmpty());
  EXPECT_EQ(loaded.scene.counts().polygons, 1);
}

TEST_F(ImportedClips, AMovingCameraLeavesTheModelStill) {
  turn_a_quarter_about_z(1);
  const Scene scene = file.load(R"([{"mesh":0},{"camera":0}])").scene;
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

TEST(Fbx, AFileWithZUpIsTurnedOnce) {
  // Its axes make (x, y, z) into (x, z, -y).
  const Scene scene = load_scene(data_path("z-up.fbx")).scene;
  EXPECT_THAT(scene.objects.at(0).mesh.dots.to_vector(),
              ElementsAre(Vec3(1, 0, 0), Vec3(0, 0, -2), Vec3(0, 3, 0)));
  EXPECT_LT(set_distance(posed_dots(scene, "hoist", 0.5), {{1, 2, 0}, {0, 2, -2}, {0, 5, 0}}),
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
