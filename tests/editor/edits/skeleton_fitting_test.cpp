#include <gmock/gmock.h>

#include "editor/edits/rigged.hpp"

namespace ved::test {
namespace {

using KnownJoints = std::map<std::string, Vec3>;

/// A name that ends in a dot stands for both sides.
void expect_joints(const Scripted& user, const KnownJoints& joints, double tolerance,
                   const Affine& placement = {}) {
  const auto expect_at = [&](const std::string& name, const Vec3& at) {
    EXPECT_LT(glm::distance(place_of_joint(user, name), placement(at)), tolerance)
        << name << " is at " << to_text(place_of_joint(user, name));
  };
  for (const auto& [name, at] : joints) {
    expect_at(name.ends_with('.') ? name + 'L' : name, at);
    if (name.ends_with('.')) expect_at(name + 'R', at * Vec3(-1, 1, 1));
  }
}

KnownJoints joints_of_person() {
  return {{"Thigh.", {12.5, 90, -2.5}}, {"Shin.", {12.5, 50, -2.5}}, {"Foot.", {12.5, 10, -2.5}},
          {"Toe.", {12.5, 3, 20}},      {"Neck", {0, 145, 0}},       {"Head", {0, 155, 0}},
          {"HeadTop", {0, 180, 0}},     {"UpperArm.", {20, 135, 0}}, {"Forearm.", {48, 135, 0}},
          {"Hand.", {73, 135, 0}},      {"HandTip.", {90, 135, 0}}};
}

/// Each face has its own dots, and every `gap`th is missing.
Mesh holed_soup(const Mesh& mesh, unsigned gap) {
  MeshBuilder soup;
  for (const PolygonId id : mesh.polygon_ids()) {
    if (id % gap == 0) continue;
    for (const DotId dot : mesh.polygon(id)) soup.corners.push_back(soup.add_dot(mesh.dots[dot]));
    soup.close_polygon({});
  }
  return soup.finish();
}

TEST(RigAdd, FitsTheNamedSkeletonAndBendsOnlyTheLimbThatTurns) {
  Scripted user("rig.add", scene_of(fused(person_with_arms_out())));
  expect_joints(user, joints_of_person(), 6);
  EXPECT_EQ(joints_in(user.scene()).size(), 22);
  for (const auto& [child, parent] : std::map<std::string, std::string>{
           {"Spine", "Hips"}, {"UpperArm.R", "Chest"}, {"Thigh.L", "Hips"}, {"Toe.R", "Foot.R"}})
    EXPECT_EQ(user.scene().objects[joint_called(user, child)].rig.parent,
              joint_called(user, parent));

  const Bend elbow(user, "Forearm.L", "0,-80,0");
  EXPECT_LT(elbow.misfit({Vec3(-200), {35, 200, 200}}), 0.2);
  EXPECT_LT(elbow.misfit({{65, 0, -50}, Vec3(200)},
                         turn_about(place_of_joint(user, "Forearm.L"), {0, -80, 0})),
            0.2);
  const Bend hip(user, "Thigh.R", "-60,0,0");
  EXPECT_LT(hip.misfit({{0, 0, -50}, {50, 70, 50}}), 0.2);
  EXPECT_LT(hip.misfit({{-99, 120, -50}, Vec3(200)}), 0.2);
  EXPECT_THAT(user.refusal("rig.add"), testing::HasSubstr("rig.remove"));
}

TEST(RigAdd, CopesWithAHoledSoupOfAnySizeAndPlaceAndDoesNotTearIt) {
  const Affine placement{Mat3(0.01), {7, -3, 2}};
  Mesh soup = holed_soup(fused(person_with_arms_out()), 23);
  for (Vec3& dot : soup.dots.edit()) dot = placement(dot);
  const Scripted user("rig.add", scene_of(soup));
  expect_joints(user, joints_of_person(), 0.06, placement);
  std::map<std::array<double, 3>, SkinWeights> seen;
  for (const DotId dot : soup.dot_ids()) {
    const SkinWeights& weights = skin_of(user.scene().objects[0].mesh)[dot];
    const Vec3& at = soup.dots[dot];
    ASSERT_TRUE(seen.try_emplace({at.x, at.y, at.z}, weights).first->second == weights);
  }
}

TEST(RigAdd, FindsHangingArmsAndLeavesTheTrunkBesideThemAlone) {
  const Scripted user(
      "rig.add",
      scene_of(fused(person_with({{{20, 135, -5}, {35, 145, 5}}, {{25, 70, -5}, {35, 135, 5}}}))));
  expect_joints(user, {{"Forearm.", {30, 112, 0}}, {"HandTip.", {30, 70, 0}}}, 8);
  expect_joints(user, {{"UpperArm.", {26, 140, 0}}, {"Thigh.", {12.5, 90, -2.5}}}, 8);
  EXPECT_LT(Bend(user, "UpperArm.L", "0,0,80").misfit({Vec3(-200), {20, 115, 200}}), 0.5);
}

TEST(RigAdd, BindsALiveMirrorSoThatEachSideHasItsOwnJoints) {
  const Scripted user("select.all;move by=50,0,0;mirror live=yes at=50;rig.add",
                      scene_of(fused(person_with_arms_out())));
  expect_joints(user, joints_of_person(), 6, {.offset = {50, 0, 0}});
  EXPECT_TRUE(user.scene().objects[0].mirror);
  const Bend bend(user, "UpperArm.R", "0,0,60");
  EXPECT_LT(bend.misfit({{55, 0, -50}, Vec3(200)}), 0.2);
  EXPECT_LT(bend.misfit({Vec3(-200), {5, 200, 200}},
                        turn_about(place_of_joint(user, "UpperArm.R"), {0, 0, 60})),
            0.2);
}

TEST(RigAdd, JointsTenBoxesWhereTheyMeetAndKeepsEachRigid) {
  // The arms touch the trunk, and the legs each other. A hat and a sword come last.
  Blocks blocks = with_right_side({{{-20, 60, -10}, {20, 120, 10}},
                                   {{-16, 120, -16}, {16, 155, 16}},
                                   {{20, 88, -8}, {36, 120, 8}},
                                   {{20, 50, -8}, {36, 88, 8}},
                                   {{0, 26, -10}, {19, 60, 10}},
                                   {{0, 0, -10}, {19, 26, 10}}});
  blocks.push_back({{-20, 155, -20}, {20, 160, 20}});
  blocks.push_back({{-29, 54, -20}, {-27, 58, 70}});
  const Scripted user("rig.add", scene_of_blocks(blocks));
  expect_joints(user,
                {{"UpperArm.", {28, 113, 0}},
                 {"Forearm.", {28, 88, 0}},
                 {"Thigh.", {9.5, 60, 0}},
                 {"Shin.", {9.5, 26, 0}},
                 {"Head", {0, 120, 0}}},
                5);
  const std::array carriers{"Spine",   "Head",   "UpperArm.L", "Forearm.L",
                            "Thigh.L", "Shin.L", "UpperArm.R", "Forearm.R",
                            "Thigh.R", "Shin.R", "Head",       "Forearm.R"};
  for (std::size_t i = 0; i < carriers.size(); ++i) {
    EXPECT_EQ(joints_of(user.scene().objects[i].mesh), std::vector{joint_called(user, carriers[i])})
        << carriers[i];
  }
}

TEST(RigAdd, KeepsAHandOnAnArmThatIsOneBox) {
  const Scripted user(
      "rig.add",
      scene_of_blocks(person_with({{{23, 85, -5}, {33, 145, 5}}, {{23, 73, -5}, {33, 85, 5}}})));
  for (const int object : {5, 6})
    EXPECT_EQ(joints_of(user.scene().objects[object].mesh),
              std::vector{joint_called(user, "UpperArm.L")});
}

TEST(RigAdd, KeepsAShieldWhole) {
  // The plate lies along the forearm, and its grip reaches the hand.
  Scene scene = scene_of_blocks({{{48, 140, -25}, {72, 143, 25}}, {{71, 140, -1}, {89, 141, 1}}});
  scene.objects = {Object{"Body", fused(person_with_arms_out())},
                   Object{"Shield", merged_mesh(scene)}};
  const Scripted user("rig.add", scene);
  expect_joints(user, joints_of_person(), 6);
  EXPECT_EQ(joints_of(user.scene().objects[1].mesh), std::vector{joint_called(user, "Forearm.L")});
}

TEST(RigAdd, FitsAnAnimalWithATailOnlyIfItHasOne) {
  for (const bool has_tail : {true, false}) {
    Scripted user("", scene_of(fused(animal_blocks(has_tail))));
    EXPECT_THAT(user.refusal("rig.add"), testing::HasSubstr("kind=quadruped"));
    user.run("rig.add kind=quadruped");
    expect_joints(user,
                  {{"UpperArm.", {15, 75, 40}},
                   {"Forearm.", {15, 42, 40}},
                   {"Hand.", {15, 10, 40}},
                   {"Thigh.", {15, 75, -40}},
                   {"Shin.", {15, 42, -40}},
                   {"Hips", {0, 75, -40}},
                   {"Nose", {0, 90, 105}}},
                  6);
    ASSERT_EQ(joint_called(user, "Tail").valid(), has_tail);
    if (has_tail) expect_joints(user, {{"Tail", {0, 80, -50}}, {"TailTip", {0, 80, -110}}}, 8);
  }
}

TEST(RigAdd, RefusesWhatIsNoFigure) {
  for (const char* shape : {"add.cube", "add.sphere"})
    EXPECT_THAT(Scripted(shape).refusal("rig.add"), testing::HasSubstr("neither arms nor legs"));
  EXPECT_THAT(Scripted("add.cube").refusal("rig.add kind=quadruped"), testing::HasSubstr("legs"));
  EXPECT_THAT(Scripted("add.plane").refusal("rig.add"), testing::HasSubstr("too flat"));
  EXPECT_THAT(Scripted("dot.add").refusal("rig.add"), testing::HasSubstr("faces"));
}

TEST(RigRemove, LeavesTheStillModelWithoutNodesOrShapes) {
  const Scene still = scene_of_blocks(person_with_arms_out());
  Scripted user(
      "object.add;object.parent object=0 to=9;clip.add;clip.time at=0.5;select.dots object=1 ids=0;"
      "move by=5,0,0;select.none;rig.add;key.set object=12 turn=0,30,0",
      still);
  user.run("rig.remove");
  EXPECT_TRUE(user.scene() == still);
  EXPECT_TRUE(user.work().moment.at_rest());
}

}  // namespace
}  // namespace ved::test
