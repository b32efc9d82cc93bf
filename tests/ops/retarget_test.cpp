#include "ved/ops/retarget.hpp"

#include <gmock/gmock.h>

#include "figures.hpp"
#include "support/sandbox.hpp"

namespace ved::test::figures {
namespace {

constexpr ClipId lent(0);
constexpr std::array<std::pair<const char*, const char*>, 8> long_bones{
    {{"UpperArm.L", "Forearm.L"},
     {"Forearm.L", "Hand.L"},
     {"UpperArm.R", "Forearm.R"},
     {"Forearm.R", "Hand.R"},
     {"Thigh.L", "Shin.L"},
     {"Shin.L", "Foot.L"},
     {"Thigh.R", "Shin.R"},
     {"Shin.R", "Foot.R"}}};

/// With a clip of a second, in which each named joint turns evenly from rest.
Scene turning(Scene scene, const std::map<std::string, Vec3>& turns) {
  scene.clips = {{"act", 1, false}};
  for (const auto& [name, turn] : turns)
    scene.objects[named(scene, name)].rig.motions[lent].turn = {{0, Vec3(0)}, {1, turn}};
  return scene;
}

Scene with_hips_moving(Scene scene, Track<Vec3> keys) {
  scene.objects[named(scene, "Hips")].rig.motions[lent].move = std::move(keys);
  return scene;
}

/// It stands on its left leg, and kicks and waves.
Scene kicker() {
  return turning(biped(), {{"Chest", {10, 25, 0}},
                           {"UpperArm.L", {0, -30, -70}},
                           {"Forearm.L", {0, -80, 0}},
                           {"UpperArm.R", {20, 0, -50}},
                           {"Thigh.R", {-70, 0, -10}},
                           {"Shin.R", {50, 0, 0}}});
}

Scene borrowing(Scene scene, const Scene& source) {
  const ops::FigureClip made = ops::borrowed_clip(scene, {}, source, lent);
  scene.clips = {made.clip};
  for (const auto& [object, motion] : made.motions)
    scene.objects[object].rig.motions[lent] = motion;
  return scene;
}

void expect_limbs_alike(const Scene& one, const Scene& other, const Mat3& turn = Mat3(1),
                        double slack = 0.02) {
  for (const double time : {0.0, 0.6, 1.0}) {
    for (const auto& [from, to] : long_bones) {
      EXPECT_LT(glm::distance(bone_way(one, from, to, {lent, time}),
                              turn * bone_way(other, from, to, {lent, time})),
                slack)
          << from << " at " << time;
    }
  }
}

Scene transformed(Scene scene, const Mat3& map) {
  for (Object& object : scene.objects) {
    for (Vec3& dot : object.mesh.dots.edit()) dot = map * dot;
    if (object.rig.pivot) object.rig.pivot = map * *object.rig.pivot;
  }
  return scene;
}

TEST(Borrowing, LimbsPointAsTheSourcesDoWhateverTheRestPoseAxesAndSize) {
  Scene target = transformed(biped({.arm_way = {0.28, -0.96, 0}}), Mat3(0.01));
  double angle = 0;
  for (Object& object : target.objects) object.rig.axes = Vec3(1, 2, -3) * (angle += 17);
  expect_limbs_alike(borrowing(target, kicker()), kicker());
}

TEST(Borrowing, AFigureMayFaceAnotherWay) {
  for (const double degrees : {90, 180}) {
    const Mat3 turn = rotation_xyz({0, degrees, 0});
    const Scene turned = borrowing(transformed(biped(), turn), kicker());
    expect_limbs_alike(turned, kicker(), turn);
    expect_limbs_alike(borrowing(biped(), turned), kicker());
  }
}

TEST(Borrowing, NeedsNoNamesAndNoModelInTheSource) {
  Scene source = kicker();
  for (Object& object : source.objects) object.name = "Bone";
  expect_limbs_alike(borrowing(biped(), source), kicker());
  // Without a model the heel is unknown, and so a lifted foot is a little higher or lower.
  source.objects[0].mesh = {};
  expect_limbs_alike(borrowing(biped(), source), kicker(), Mat3(1), 0.06);
}

TEST(Borrowing, KnowsMixamosNamesEvenIfTheHandsAreTheLongestBones) {
  Scene source = kicker();
  const std::map<std::string, std::string> theirs{{"UpperArm", "Arm"}, {"Forearm", "ForeArm"},
                                                  {"Hand", "Hand"},    {"Thigh", "UpLeg"},
                                                  {"Shin", "Leg"},     {"Foot", "Foot"}};
  for (const auto& [side, word] : {std::pair(".L", "mixamorig:Left"), {".R", "mixamorig:Right"}}) {
    source.objects[named(source, std::string("HandTip") + side)].rig.pivot->x *= 2;
    for (const auto& [ours, name] : theirs)
      source.objects[named(source, ours + side)].name = word + name;
  }
  expect_limbs_alike(borrowing(biped(), source), kicker());
}

TEST(Borrowing, PassesOverCollarBonesAndTwistBones) {
  FigureBuilder rig;
  rig.line("", {{"DEF-spine", {0, 92, 0}}, {"DEF-spine.001", {0, 130, 0}}, {"top", {0, 170, 0}}},
           9);
  rig.line("", {{"ORG-spine", {0, 92, 0}}}, 0);
  rig.limbs("ORG-spine",
            {{"DEF-shoulder", {2, 140, 0}},
             {"DEF-upper_arm", {17, 140, 0}},
             {"DEF-upper_arm.001", {31, 140, 0}},
             {"DEF-forearm", {45, 140, 0}},
             {"DEF-forearm.001", {58, 140, 0}},
             {"DEF-hand", {71, 140, 0}},
             {"end", {90, 140, 0}}},
            3);
  rig.limbs("ORG-spine",
            {{"DEF-thigh", {10, 88, 0}},
             {"DEF-thigh.001", {10, 68, 0}},
             {"DEF-shin", {10, 48, 0}},
             {"DEF-shin.001", {10, 28, 0}},
             {"DEF-foot", {10, 8, 0}},
             {"tip", {10, 0, 14}}},
            4);
  Scene target = borrowing(rig.finished(), kicker());
  const std::map<std::string, std::string> ours{
      {"DEF-upper_arm", "UpperArm"}, {"DEF-forearm", "Forearm"}, {"DEF-hand", "Hand"},
      {"DEF-thigh", "Thigh"},        {"DEF-shin", "Shin"},       {"DEF-foot", "Foot"}};
  for (const auto& [theirs, name] : ours) {
    for (const char* side : {".L", ".R"})
      target.objects[named(target, theirs + side)].name = name + side;
  }
  expect_limbs_alike(target, kicker());
}

TEST(Borrowing, FeetThatHangFromTheRootFollowTheShinsAndControlsAreLeftAlone) {
  Scene target = biped();
  const ObjectId root(target.objects.size());
  target.objects.push_back({.name = "Root", .rig = {.pivot = Vec3(0), .is_joint = true}});
  for (const char* name : {"Hips", "Foot.L", "Foot.R"})
    target.objects[named(target, name)].rig.parent = root;
  for (const double x : {10, -10}) {
    target.objects.push_back(
        {.name = "Handle", .rig = {.parent = root, .pivot = Vec3(x, 48, 60), .is_joint = true}});
  }
  target = borrowing(target, kicker());
  expect_limbs_alike(target, kicker());
  EXPECT_NEAR(
      glm::distance(joint_at(target, "Shin.R", {lent, 1}), joint_at(target, "Foot.R", {lent, 1})),
      40, 0.3);
  EXPECT_TRUE(target.objects[named(target, "Handle")].rig.motions.empty());
  expect_limbs_alike(borrowing(biped(), target), kicker());
}

TEST(Borrowing, FeetStayPlantedOnOtherProportions) {
  // Both legs fold by 60 degrees, which halves their height, while the hips twist above the feet.
  Scene source = turning(biped(), {{"Thigh.L", {-60, 0, 0}},
                                   {"Shin.L", {120, 0, 0}},
                                   {"Foot.L", {-60, 0, 0}},
                                   {"Thigh.R", {-60, 0, 0}},
                                   {"Shin.R", {120, 0, 0}},
                                   {"Foot.R", {-60, 0, 0}}});
  std::vector<Key<Vec3>> sinking;
  for (int i = 0; i <= 30; ++i) sinking.push_back({i / 30.0, {0, 80 * (cos_sin(2 * i).x - 1), 0}});
  const Scene target = borrowing(biped({.thigh = 16, .shin = 24, .hip_width = 16, .foot = 20}),
                                 with_hips_moving(source, sinking));
  for (const double time : {0.0, 0.3, 0.7, 1.0}) {
    EXPECT_NEAR(lowest_dot(target, {lent, time}), 0, 0.3);
    EXPECT_LT(glm::distance(joint_at(target, "Foot.L", {lent, time}), Vec3(16, 8, 0)), 0.3);
  }
  EXPECT_NEAR(joint_at(target, "Thigh.L", {lent, 1}).y, 8 + 20, 0.3);
}

TEST(Borrowing, AFootDoesNotSlideWhileWiderHipsTurnAboutIt) {
  // The hips circle the left leg, which stays as it is.
  Scene source =
      turning(biped(), {{"Hips", {0, 30, 0}}, {"Thigh.L", {0, -30, 0}}, {"Thigh.R", {-60, 0, 0}}});
  std::vector<Key<Vec3>> circling;
  for (int i = 0; i <= 30; ++i)
    circling.push_back({i / 30.0, {10 - 10 * cos_sin(i).x, 0, 10 * cos_sin(i).y}});
  const Scene target = borrowing(biped({.hip_width = 30}), with_hips_moving(source, circling));
  EXPECT_LT(
      glm::distance(joint_at(target, "Foot.L", {lent, 0}), joint_at(target, "Foot.L", {lent, 1})),
      0.5);
}

TEST(Borrowing, JumpsAndTravelGrowWithTheLegs) {
  const Scene source = with_hips_moving(
      turning(biped(), {}), {{0, Vec3(0)}, {0.3, Vec3(0)}, {0.6, {0, 50, 30}}, {1, {0, 0, 60}}});
  const Scene target = borrowing(biped({.thigh = 20, .shin = 20}), source);
  EXPECT_NEAR(lowest_dot(target, {lent, 0.2}), 0, 0.2);
  EXPECT_NEAR(lowest_dot(target, {lent, 0.6}), 25, 0.2);
  EXPECT_NEAR(joint_at(target, "Hips", {lent, 1}).z, 30, 0.2);
}

TEST(Borrowing, ToesThatDipIntoTheGroundDoNotLiftTheRestOfTheClip) {
  const Scene target = borrowing(biped(), turning(biped(), {{"Foot.L", {40, 0, 0}}}));
  for (const double time : {0.0, 0.5, 1.0}) EXPECT_NEAR(lowest_dot(target, {lent, time}), 0, 0.2);
}

TEST(Borrowing, ARestPoseMayBeSunkBelowTheGroundOfItsClips) {
  Scene sunk = with_hips_moving(turning(biped(), {}), {{0, {0, 92, 0}}});
  for (Object& object : sunk.objects) {
    for (Vec3& dot : object.mesh.dots.edit()) dot.y -= 92;
    if (object.rig.pivot) object.rig.pivot->y -= 92;
  }
  EXPECT_NEAR(lowest_dot(borrowing(biped(), sunk), {lent, 0.5}), 0, 0.2);
  EXPECT_NEAR(lowest_dot(borrowing(sunk, kicker()), {lent, 0.5}), 0, 0.2);
}

TEST(Borrowing, AFigureThatLiesDownRestsOnItsOwnBack) {
  const Scene source = with_hips_moving(turning(biped(), {{"Hips", {-90, 0, 0}}}),
                                        {{0, Vec3(0)}, {0.3, Vec3(0)}, {1, {0, -82, 0}}});
  for (const Build& build : {Build{.thigh = 70, .shin = 70, .girth = 6}, Build{.girth = 22}})
    EXPECT_NEAR(box_of(borrowing(biped(build), source), "Chest", {lent, 1}).min.y, 0, 0.5);
}

TEST(Borrowing, RigidPartsBorrowAndLend) {
  const Scene source = turning(box_robot(), {{"C", {-90, 0, 0}}, {"F", {-45, 0, 0}}});
  const Scene jointed = borrowing(biped(), source);
  const Vec3 kick = glm::normalize(Vec3(0, -1, 1));
  EXPECT_LT(glm::distance(bone_way(jointed, "UpperArm.L", "Hand.L", {lent, 1}), {0, 0, 1}), 0.02);
  EXPECT_LT(glm::distance(bone_way(jointed, "Thigh.R", "Foot.R", {lent, 1}), kick), 0.05);

  const Scene rigid = borrowing(box_robot(), jointed);
  const std::vector<Affine> placements = placements_at(rigid, {lent, 1});
  EXPECT_LT(glm::distance(placements[2].linear * Vec3(0, -1, 0), {0, 0, 1}), 0.02);
  EXPECT_LT(glm::distance(placements[5].linear * Vec3(0, -1, 0), kick), 0.05);
  EXPECT_NEAR(lowest_dot(rigid, {lent, 1}), 0, 0.3);
}

TEST(Borrowing, AnAnimalLiftsTheSamePawAndTurnsItsHeadAndTail) {
  const Scene source = turning(
      quadruped(), {{"UpperArm.L", {-60, 0, 0}}, {"Head", {0, 40, 0}}, {"Tail", {30, 0, 0}}});
  const Scene target = borrowing(quadruped(20, 70), source);
  for (const auto& [from, to] :
       {std::pair("Head", "Nose"), {"Tail", "TailTip"}, {"UpperArm.L", "Hand.L"}}) {
    EXPECT_LT(
        glm::distance(bone_way(target, from, to, {lent, 1}), bone_way(source, from, to, {lent, 1})),
        0.1)
        << from;
  }
  for (const char* paw : {"Hand.R", "Foot.L", "Foot.R"})
    EXPECT_LT(glm::distance(joint_at(target, paw, {lent, 1}), joint_at(target, paw)), 0.1);
}

TEST(Borrowing, RefusesWhatIsNoFigureOrAnotherKind) {
  using testing::HasSubstr;
  const Scene cube = turning(scene_of(manual_cube()), {});
  EXPECT_THAT(error_of([&] { borrowing(cube, kicker()); }), HasSubstr("'rig.add'"));
  EXPECT_THAT(error_of([&] { borrowing(biped(), cube); }), HasSubstr("the file has no skeleton"));
  EXPECT_THAT(error_of([&] { borrowing(quadruped(), kicker()); }),
              HasSubstr("with 2 legs, and this one has 4"));
}

}  // namespace
}  // namespace ved::test::figures
