#include <gmock/gmock.h>

#include "editor/edits/rigged.hpp"

namespace ved::test {
namespace {

Scene snake_scene() { return scene_of(fused({{{-5, 0, 0}, {5, 10, 120}}})); }

constexpr std::string_view snake_chain =
    "joint.add at=0,5,0;joint.add at=0,5,40 name=Middle;joint.add at=0,5,80 name=Last;";

TEST(JointAdd, DrawsAChainThatBindsTheModel) {
  const Scripted user(snake_chain, snake_scene());
  const ObjectId last = joint_called(user, "Last");
  EXPECT_EQ(user.selection().mode, SelectMode::objects);
  EXPECT_THAT(user.selection().parts, testing::ElementsAre(testing::Key(last)));
  EXPECT_EQ(user.scene().objects[last].rig.parent, joint_called(user, "Middle"));
  for (const auto& [name, z] : {std::pair("Middle", 40.0), std::pair("Last", 80.0)}) {
    const Bend bend(user, name, "0,70,0");
    EXPECT_LT(bend.misfit({Vec3(-99), {99, 99, z - 15}}), 0.1) << name;
    EXPECT_LT(bend.misfit({{-99, -99, z + 15}, Vec3(200)}, turn_about({0, 5, z}, {0, 70, 0})), 0.1);
  }
  // A ring of dots at a joint is shared evenly.
  const Mesh& mesh = user.scene().objects[0].mesh;
  for (const DotId dot : mesh.dot_ids()) {
    if (mesh.dots[dot].z != 80) continue;
    EXPECT_NEAR(skin_of(mesh)[dot].share_of(last), 0.5, 0.05);
  }
}

TEST(JointAdd, GivesTwinsToWingsThatAreSheets) {
  Scripted user(
      "cursor at=300,0,0;add.cube size=40;add.plane size=240 segments=12;scale by=1,1,0.25;"
      "joint.add at=300,0,0 name=Body;joint.add at=320,0,0 name=Wing;joint.add at=360,0,0 "
      "name=Wing;"
      "joint.add at=420,0,0 name=Tip.L");
  EXPECT_EQ(place_of_joint(user, "Wing2.R"), Vec3(240, 0, 0));
  EXPECT_EQ(user.scene().objects[joint_called(user, "Tip.R")].rig.parent,
            joint_called(user, "Wing2.R"));
  const Bend bend(user, "Wing2.R", "0,0,40");
  EXPECT_LT(bend.misfit({{290, -99, -99}, Vec3(999)}), 0.1);
  EXPECT_LT(bend.misfit({Vec3(-99), {200, 99, 99}}, turn_about({240, 0, 0}, {0, 0, 40})), 1.5);

  user.run("joint.add at=320,10,0 parent=2 name=Horn mirror=no");
  EXPECT_EQ(joints_in(user.scene()).size(), 8);
  EXPECT_THAT(user.refusal("joint.add at=0,0,0 parent=0"), testing::HasSubstr("not a joint"));
}

TEST(JointMove, TakesTheTwinAndTheWeightsAlongButNotTheChildren) {
  Scripted user("rig.add", scene_of(fused(person_with_arms_out())));
  const Vec3 wrist = place_of_joint(user, "Hand.L");
  const auto move = [&](const char* name, const char* rest) {
    user.run(fmt::format("joint.move object={} {}", joint_called(user, name).value, rest));
  };
  move("Forearm.L", "to=62,135,0");
  EXPECT_EQ(place_of_joint(user, "Forearm.R"), Vec3(-62, 135, 0));
  EXPECT_EQ(place_of_joint(user, "Hand.L"), wrist);
  EXPECT_LT(Bend(user, "Forearm.R", "0,80,0").misfit({{-50, 0, -99}, Vec3(200)}), 0.3);

  move("Spine", "to=4,110,1");
  EXPECT_EQ(place_of_joint(user, "Spine"), Vec3(0, 110, 1));
  move("Forearm.L", "to=50,135,0 mirror=no");
  EXPECT_EQ(place_of_joint(user, "Forearm.R"), Vec3(-62, 135, 0));
  EXPECT_THAT(user.refusal("joint.move to=0,0,0"), testing::HasSubstr("select a joint"));
}

TEST(JointMove, KeepsPaintedWeightsElsewhereAndSkinReplacesThem) {
  const Scene computed = Scripted(std::string(snake_chain) + "skin", snake_scene()).scene();
  Scene painted = computed;
  Mesh& mesh = painted.objects[0].mesh;
  const SkinWeights odd =
      SkinWeights::of(std::array{JointShare{ObjectId(1), 0.7}, JointShare{ObjectId(3), 0.3}});
  const ops::Dots tip =
      ids_where<DotId>(mesh.dot_count(), [&](DotId dot) { return mesh.dots[dot].z <= 15; });
  std::vector<SkinWeights> weights = skin_of(mesh).to_vector();
  for (const DotId dot : tip) weights[dot] = odd;
  set_skin(mesh, weights);

  Scripted user("joint.move object=3 to=0,5,95;joint.add at=0,5,110 parent=3", painted);
  for (const DotId dot : tip) EXPECT_TRUE(skin_of(user.scene().objects[0].mesh)[dot] == odd);
  EXPECT_TRUE(Scripted("skin", painted).scene() == computed);
}

TEST(Skin, LeavesOutControlsAndARootOnTheFloor) {
  Scene scene = Scripted("rig.add", scene_of(fused(person_with_arms_out()))).scene();
  const std::vector<ObjectId> used = joints_of(scene.objects[0].mesh);
  const auto add = [&](ObjectId parent, const Vec3& at) {
    scene.objects.push_back({.name = fmt::format("Control {}", scene.objects.size()),
                             .rig = {.parent = parent, .pivot = at, .is_joint = true}});
    return ObjectId(scene.objects.size() - 1);
  };
  const ObjectId root = add({}, Vec3(0));
  scene.objects[1].rig.parent = root;
  add(add(root, {12, 10, 0}), {12, 50, 0});
  EXPECT_EQ(joints_of(Scripted("skin", scene).scene().objects[0].mesh), used);
}

TEST(Skin, BindsOnlyTheSelectedObjectsAndNeedsJoints) {
  Scripted user("", snake_scene());
  EXPECT_THAT(user.refusal("skin"), testing::HasSubstr("no joints"));
  user.run(std::string(snake_chain) +
           "cursor at=0,14,60;add.cube size=8;cursor at=0,14,100;add.cube size=8;skin");
  EXPECT_FALSE(is_skinned(user.scene().objects[4].mesh));
  EXPECT_EQ(joints_of(user.scene().objects[5].mesh), std::vector{joint_called(user, "Last")});
  user.run("select.none;skin");
  EXPECT_EQ(joints_of(user.scene().objects[4].mesh), std::vector{joint_called(user, "Middle")});
}

}  // namespace
}  // namespace ved::test
