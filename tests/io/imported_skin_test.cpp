#include "animated_gltf.hpp"

namespace ved::test {
namespace {

class ImportedSkins : public testing::Test {
 protected:
  static constexpr std::string_view skeleton =
      R"([{"mesh":0,"skin":0},{"name":"hip","children":[2]},{"name":"knee"}])";

  /// The same with the knee half a turn from where it was bound, and everything twice as large.
  static constexpr std::string_view bent_skeleton =
      R"([{"mesh":0,"skin":0},{"name":"hip","children":[2]},{"name":"knee","rotation":[0,0,1,0]},
          {"scale":[2,2,2],"children":[1]}])";

  /// The corner at (1, 1, 0) follows both joints equally, and the others follow the hip.
  void SetUp() override {
    file.skin({1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0, 1, 0, 0, 0});
  }

  static std::vector<Vec3> square_with(const Vec3& corner, double scale = 1) {
    return {Vec3(0), {scale, 0, 0}, {0, scale, 0}, corner * scale};
  }

  AnimatedGltf file;
};

TEST_F(ImportedSkins, JointsAndWeightsAreKept) {
  file.turn_a_quarter_about_z(2);
  const Loaded loaded = file.load(skeleton);
  const Scene& scene = loaded.scene;
  EXPECT_THAT(loaded.notes, IsEmpty());
  EXPECT_THAT(joint_names(scene), ElementsAre("hip", "knee"));
  EXPECT_EQ(scene.objects.at(2).rig.parent, ObjectId(1));
  EXPECT_EQ(scene.objects[0].rig, Rig());
  EXPECT_THAT(scene.objects[0].mesh.shapes(), IsEmpty());
  EXPECT_EQ(skin_of(scene.objects[0].mesh)[3].share_of(ObjectId(2)), 0.5);
  const Vec3 corner(1, 1, 0);
  EXPECT_LT(set_distance(posed_dots(scene, "go", 0.3),
                         square_with((corner + rotation_xyz({0, 0, 27}) * corner) / 2.0)),
            1e-6);
}

TEST_F(ImportedSkins, AMeshOnAJointIsItsChild) {
  file.turn_a_quarter_about_z(2);
  const Scene scene = file.load(R"([{"mesh":0,"skin":0},{"name":"hip","children":[2]},
    {"name":"knee","children":[3]},{"name":"pad","mesh":0,"translation":[0,0,5]}])")
                          .scene;
  const Object& pad = scene.objects.at(1);
  EXPECT_EQ(scene.objects[pad.rig.parent].name, "knee");
  EXPECT_FALSE(is_skinned(pad.mesh));
  EXPECT_THAT(posed_dots(scene, "go", 1), Contains(Vec3(-1, 1, 5)));
}

TEST_F(ImportedSkins, AMorphTargetIsAddedBeforeTheJointsCarryIt) {
  file.primitive +=
      fmt::format(R"(,"targets":[{{"POSITION":{}}}])",
                  file.rows(3, {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0}));
  file.turn_a_quarter_about_z(2);
  file.key(0, "weights", "LINEAR", {0, 1}, {0, 1});
  // Halfway between (3, 1) and (-1, 3).
  EXPECT_LT(set_distance(posed_dots(file.load(skeleton).scene, "go", 1), square_with({1, 2, 0})),
            1e-6);
}

TEST_F(ImportedSkins, TheBindPoseIsStoredIfClipsNeedIt) {
  file.key(1, "translation", "LINEAR", {0, 1}, {0, 0, 0, 0, 0, 1});
  const Scene scene = file.load(bent_skeleton).scene;
  EXPECT_LT(set_distance(rest_dots(scene), square_with({1, 1, 0}, 2)), 1e-9);
  // The clip has no keys for the knee, which so stays bent.
  EXPECT_LT(set_distance(posed_dots(scene, "go", 0), square_with(Vec3(0), 2)), 1e-9);
}

TEST_F(ImportedSkins, TheBindPoseStandsUprightIfTheDefaultPoseLeans) {
  file.turn_a_quarter_about_z(2);
  const Scene scene = file.load(R"([{"mesh":0,"skin":0},
    {"name":"hip","rotation":[0.28,0,0,0.96],"children":[2]},{"name":"knee","rotation":[0,0,1,0]}])")
                          .scene;
  EXPECT_LT(set_distance(rest_dots(scene), square_with({1, 1, 0})), 1e-9);
}

TEST_F(ImportedSkins, WithoutClipsTheSkeletonStaysInItsDefaultPose) {
  const Scene scene = file.load(bent_skeleton).scene;
  EXPECT_THAT(joint_names(scene), ElementsAre("hip", "knee"));
  EXPECT_THAT(scene.clips, IsEmpty());
  EXPECT_LT(set_distance(rest_dots(scene), square_with(Vec3(0), 2)), 1e-9);
}

TEST_F(ImportedSkins, SkinsThatWereBoundInDifferentPosesBothPlay) {
  // The second was bound with the knee at x = 4.
  const std::size_t inverses = file.rows(16, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0,  0, 0, 1,
                                              1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -4, 0, 0, 1});
  file.skins =
      fmt::format(R"([{{"joints":[1,2]}},{{"joints":[1,2],"inverseBindMatrices":{}}}])", inverses);
  file.turn_a_quarter_about_z(2);
  const Scene scene = file.load(R"([{"mesh":0,"skin":0},{"name":"hip","children":[2]},
    {"name":"knee"},{"name":"coat","mesh":0,"skin":1}])")
                          .scene;
  EXPECT_THAT(joint_names(scene), ElementsAre("hip", "knee", "knee for coat"));
  const std::vector<Vec3> dots = posed_dots(scene, "go", 1);
  EXPECT_LT(glm::distance(dots.at(3), (Vec3(1, 1, 0) + Vec3(-1, 1, 0)) / 2.0), 1e-6);
  EXPECT_LT(glm::distance(dots.at(7), (Vec3(1, 1, 0) + Vec3(-1, -3, 0)) / 2.0), 1e-6);
}

TEST_F(ImportedSkins, AFifthJointIsDroppedWithANoteIfThatShows) {
  file.skins = R"([{"joints":[1,2,3,4,5]}])";
  file.primitive = fmt::format(
      R"("attributes":{{"POSITION":0,"JOINTS_0":{},"WEIGHTS_0":{},"JOINTS_1":{},"WEIGHTS_1":{}}})",
      file.rows(4, {0, 1, 2, 3, 0, 0, 0, 0, 0, 0, 0, 0}),
      file.rows(4, {0.1, 0.2, 0.2, 0.2, 1, 0, 0, 0, 1, 0, 0, 0}),
      file.rows(4, {4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}),
      file.rows(4, {0.3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}));
  const std::string_view nodes = R"([{"mesh":0,"skin":0},{"children":[2,3,4,5]},{},{},{},{}])";
  file.key(1, "translation", "LINEAR", {0, 1}, {0, 0, 0, 0, 0, 1});
  EXPECT_THAT(file.load(nodes).notes, IsEmpty());

  file.key(5, "translation", "LINEAR", {0, 1}, {0, 0, 0, 9, 0, 0});
  const Loaded loaded = file.load(nodes);
  EXPECT_THAT(loaded.notes, ElementsAre(HasSubstr("more than 4 joints")));
  EXPECT_LT(glm::distance(posed_dots(loaded.scene, "go", 1)[0], Vec3(9 * 0.3 / 0.9, 0, 1)), 1e-3);
}

TEST_F(ImportedSkins, ASkeletonWithoutAMeshKeepsItsClips) {
  file.turn_a_quarter_about_z(1);
  const Scene scene =
      file.load(R"([{},{"name":"hip","children":[2]},{"name":"knee","translation":[3,0,0]}])")
          .scene;
  ASSERT_THAT(joint_names(scene), ElementsAre("hip", "knee"));
  EXPECT_EQ(placements_at(scene, {ClipId(0), 1})[1](joint_position(scene.objects[1])),
            Vec3(0, 3, 0));
}

TEST(ColladaSkins, ComeBackFromTheOtherProcess) {
  const Scene scene = load_scene(data_path("bend.dae")).scene;
  ASSERT_THAT(joint_names(scene), ElementsAre("root", "tip"));
  EXPECT_LT(glm::distance(joint_position(scene.objects[2]), Vec3(0, 2, 0)), 1e-6);
  EXPECT_LT(
      set_distance(posed_dots(scene, scene.clips.at(0).name, 1), {Vec3(0), {1, 0, 0}, {0, 4, 0}}),
      1e-6);
}

}  // namespace
}  // namespace ved::test
