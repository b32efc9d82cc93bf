#include <cmath>

#include "fbx_support.hpp"

namespace ved::test {
namespace {

class FbxClips : public testing::Test {
 protected:
  /// How far a triangle has risen, whose keys are for y.
  double rise_at(double time) const { return posed_dots(file.load().scene, "go", time).at(0).y; }

  int add_triangle() {
    const int model = file.model(FbxText::scene);
    file.triangle(model);
    return model;
  }

  /// The joint stood at `x` when the skin was bound.
  void add_cluster(int skin, int joint, int x, std::string_view vertices,
                   std::string_view weights) {
    const auto moved = [](int by) { return fmt::format("1,0,0,0,0,1,0,0,0,0,1,0,{},0,0,1", by); };
    file.connect(joint, file.add_to(skin, "Deformer", "Cluster",
                                    FbxText::array("Indexes", vertices) +
                                        FbxText::array("Weights", weights) +
                                        FbxText::array("Transform", moved(-x)) +
                                        FbxText::array("TransformLink", moved(x))));
  }

  FbxText file;
};

Bounds reported_bounds(const std::string& name, double time) {
  return bounds(posed_scene(load_scene(data_path("faults/" + name)).scene, {ClipId(0), time}));
}

TEST(FbxFaults, APreRotationCountsOnce) {
  const Bounds box = reported_bounds("fbx-prerotation.fbx", 0);
  EXPECT_EQ(box.min, Vec3(-0.5, 10, -0.5));
  EXPECT_EQ(box.max, Vec3(0.5, 14, 0.5));
}

TEST(FbxFaults, KeysEaseAndStep) {
  EXPECT_NEAR(reported_bounds("fbx-eased.fbx", 0.25).center().y, 1.5625, 1e-9);
  EXPECT_EQ(reported_bounds("fbx-stepped.fbx", 0.5).center().y, 0);
  EXPECT_EQ(reported_bounds("fbx-stepped.fbx", 1).center().y, 10);
}

TEST_F(FbxClips, AKeyMayHoldTheNextValue) {
  file.key(add_triangle(), "Lcl Translation", "Y", {0, 5, 7}, 0x102);
  EXPECT_EQ(rise_at(0.5), 5);
  EXPECT_EQ(rise_at(1.5), 7);
}

TEST_F(FbxClips, SlopesAreTheBitsOfFloats) {
  // The cube of the time has the slopes 0 and 3.
  file.key(add_triangle(), "Lcl Translation", "Y", {0, 1}, 0x408,
           fmt::format("0,{},0,0", std::bit_cast<std::int32_t>(3.0F)));
  EXPECT_NEAR(rise_at(0.6), 0.216, 2e-4);
}

TEST_F(FbxClips, AWeightedTangentBendsTimeToo) {
  // The handles have the times 0 and 0 and the values 0 and 1, so the curve has (1/8, 1/2).
  file.key(add_triangle(), "Lcl Translation", "Y", {0, 1}, 0x3000408,
           fmt::format("0,0,{},0", 9999 << 16));
  EXPECT_NEAR(rise_at(0.125), 0.5, 2e-4);
}

TEST_F(FbxClips, AutomaticTangentsFollowTheNeighbors) {
  // The slopes are 0 at the ends and 2 in the middle, which takes 2/8 off the middle of an ease.
  file.key(add_triangle(), "Lcl Translation", "Y", {0, 2, 4}, 0x6108);
  EXPECT_NEAR(rise_at(0.5), 0.75, 1e-3);
}

TEST_F(FbxClips, SeveralTurnsBetweenTwoKeysAreKept) {
  file.key(add_triangle(), "Lcl Rotation", "Z", {0, 720});
  EXPECT_LT(glm::distance(posed_dots(file.load().scene, "go", 0.625)[0], Vec3(0, 1, 0)), 1e-3);
}

TEST_F(FbxClips, ATurnTakesTheShortWayFromOneFrameToTheNext) {
  file.key(add_triangle(), "Lcl Rotation", "Z", {170, -170});
  const std::string one_frame =
      replaced(file.text(), std::to_string(FbxText::second), std::to_string(FbxText::second / 25));
  EXPECT_LT(glm::distance(posed_dots(parse_scene(one_frame, "a.fbx").scene, "go", 0.02)[0],
                          Vec3(-1, 0, 0)),
            1e-6);
}

TEST_F(FbxClips, TheRotationPivotIsThePivot) {
  const int model = file.model(FbxText::scene, {{"RotationPivot", "5,0,0"}});
  file.triangle(model);
  file.key(model, "Lcl Rotation", "Z", {0, 90});
  const Scene scene = file.load().scene;
  EXPECT_EQ(scene.objects.at(0).rig.pivot, Vec3(5, 0, 0));
  EXPECT_THAT(scene.objects[0].rig.motion_in(ClipId(0)).move, IsEmpty());
  EXPECT_LT(glm::distance(posed_dots(scene, "go", 1)[0], Vec3(5, -4, 0)), 1e-6);
}

TEST_F(FbxClips, AChildTakesItsParentsScaleInOneOfThreeWays) {
  const int parent = file.model(FbxText::scene);
  file.key(parent, "Lcl Scaling", "X", {1, 3});
  for (const std::string_view way : {"0", "1", "2"}) {
    file.triangle(file.model(
        parent, {{"InheritType", way}, {"Lcl Translation", "5,0,0"}, {"Lcl Rotation", "0,0,90"}}));
  }
  // Along its own x; along the parent's x; and not at all.
  const std::vector<Vec3> expected{{10, 2, 0}, {9, 0, 0},  {10, 0, 1}, {10, 1, 0}, {8, 0, 0},
                                   {10, 0, 1}, {10, 1, 0}, {9, 0, 0},  {10, 0, 1}};
  const std::vector<Vec3> dots = posed_dots(file.load().scene, "go", 0.5);
  ASSERT_EQ(dots.size(), expected.size());
  for (std::size_t i = 0; i < dots.size(); ++i)
    EXPECT_LT(glm::distance(dots[i], expected[i]), 2e-3) << i;
}

TEST_F(FbxClips, ASkinPlaysFromItsBindPose) {
  const int model = file.model(FbxText::scene);
  const int skin = file.add_to(file.triangle(model), "Deformer", "Skin");
  const int hip = file.model(FbxText::scene, {}, "LimbNode", "hip");
  const int knee = file.model(hip, {{"Lcl Translation", "2,0,0"}, {"Lcl Rotation", "0,0,45"}},
                              "LimbNode", "knee");
  file.model(knee, {{"Lcl Translation", "1,0,0"}}, "LimbNode", "end");
  add_cluster(skin, hip, 0, "0,1", "0.5,1");
  add_cluster(skin, knee, 2, "0", "0.5");
  file.key(knee, "Lcl Rotation", "Z", {0, 90});
  // The last corner has no weights, and so follows its model.
  file.key(model, "Lcl Translation", "Z", {0, 4});
  const Scene scene = file.load().scene;
  EXPECT_THAT(joint_names(scene), ElementsAre("hip", "knee", "end"));
  EXPECT_EQ(joint_position(scene.objects.at(3)), Vec3(3, 0, 0));
  EXPECT_THAT(rest_dots(scene), ElementsAre(Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)));
  EXPECT_LT(set_distance(posed_dots(scene, "go", 1), {{1.5, -0.5, 0}, {0, 1, 0}, {0, 0, 5}}), 1e-6);
}

TEST_F(FbxClips, OnlyInMayaDoesASkinFollowItsModelToo) {
  const int model = file.model(FbxText::scene, {{"Lcl Translation", "0,3,0"}});
  const int joint = file.model(FbxText::scene);
  add_cluster(file.add_to(file.triangle(model), "Deformer", "Skin"), joint, 0, "0,1,2", "1,1,1");
  file.key(joint, "Lcl Translation", "Y", {0, 10});
  EXPECT_EQ(rise_at(0.5), 5);
  const std::string maya =
      "SceneInfo: {" + FbxText::properties({{"LastSaved|ApplicationName", "\"Maya\""}});
  const Scene scene =
      parse_scene(replaced(file.text(), "FBXVersion", maya + "} FBXVersion"), "a.fbx").scene;
  EXPECT_EQ(posed_dots(scene, "go", 0.5)[0].y, 8);
}

TEST_F(FbxClips, BlenderGivesEachVertexItsShareOfABlendShape) {
  const int shapes =
      file.add_to(file.triangle(file.model(FbxText::scene)), "Deformer", "BlendShape");
  const int channel = file.add_to(shapes, "Deformer", "BlendShapeChannel",
                                  "DeformPercent: 100\n" + FbxText::array("FullWeights", "25,100"));
  file.add_to(channel, "Geometry", "Shape",
              FbxText::array("Indexes", "0,1") + FbxText::array("Vertices", "0,4,0,0,4,0"));
  EXPECT_THAT(rest_dots(file.load().scene),
              ElementsAre(Vec3(1, 1, 0), Vec3(0, 5, 0), Vec3(0, 0, 1)));
}

TEST_F(FbxClips, ABlendShapeLeadsThroughItsInBetweens) {
  const int shapes =
      file.add_to(file.triangle(file.model(FbxText::scene)), "Deformer", "BlendShape");
  const int channel = file.add_to(shapes, "Deformer", "BlendShapeChannel",
                                  "DeformPercent: 10\n" + FbxText::array("FullWeights", "20,100"));
  for (const std::string_view offset : {"0,4,0", "0,6,0"})
    file.add_to(channel, "Geometry", "Shape",
                FbxText::array("Indexes", "0") + FbxText::array("Vertices", offset));
  EXPECT_EQ(rest_dots(file.load().scene).at(0), Vec3(1, 2, 0));
  file.key(channel, "DeformPercent", "DeformPercent", {0, 100});
  EXPECT_NEAR(rise_at(0.15), 3, 2e-3);
  EXPECT_NEAR(rise_at(0.6), 5, 2e-3);
}

TEST_F(FbxClips, ATakeStartsWhereItSays) {
  file.key(add_triangle(), "Lcl Translation", "Y", {0, 5, 7, 20});
  const Scene scene =
      parse_scene(replaced(file.text(), "P: \"LocalStop\"",
                           fmt::format("P: \"LocalStart\", \"\", \"\", \"\", {}\nP: \"LocalStop\"",
                                       FbxText::second)),
                  "a.fbx")
          .scene;
  EXPECT_THAT(scene.clips, ElementsAre(Clip{"go", 1}));
  EXPECT_EQ(posed_dots(scene, "go", 0.5)[0].y, 6);
}

TEST_F(FbxClips, WhatIsNotPlayedGetsANote) {
  const int model = add_triangle();
  file.key(model, "Visibility", "Visibility", {1, 1});
  file.key(model, "Lcl Scaling", "X", {1, 2});
  EXPECT_THAT(file.load().notes, IsEmpty());

  file.key(model, "Visibility", "Visibility", {1, 0});
  file.key(model, "Lcl Rotation", "X", {0, 9}, 0x208);
  file.key(model, "Lcl Translation", "X", {0, 9}, 4, "0,0,0,0",
           "Post-Extrapolation: {\nType: R\n}\n");
  file.layer = file.add_to(file.take, "AnimationLayer", "");
  file.key(model, "Lcl Translation", "Y", {0, 9});
  file.add("Constraint", "aim", "Aim");
  EXPECT_THAT(file.load().notes,
              ElementsAre(HasSubstr("2 layers"), HasSubstr("'Visibility'"), HasSubstr("tension"),
                          HasSubstr("repeat"), HasSubstr("constraints")));
}

TEST_F(FbxClips, ADamagedCurveLeavesAStillModelAndANote) {
  file.key(add_triangle(), "Lcl Translation", "Y", {0, NAN});
  const Loaded loaded = file.load();
  EXPECT_THAT(loaded.notes, ElementsAre(HasSubstr("'go' has a key that is not finite")));
  EXPECT_EQ(loaded.scene.counts().polygons, 1);
}

}  // namespace
}  // namespace ved::test
