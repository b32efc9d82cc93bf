#include <numbers>

#include "editor/edits/animated.hpp"
#include "ved/io/formats.hpp"
#include "ved/model/evaluation.hpp"

namespace ved::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Mesh model_at(const Scripted& user, double time) {
  return merged_mesh(posed_scene(user.scene(), {ClipId(0), time}));
}

double farthest_apart(const Mesh& one, const Mesh& other) {
  double farthest = 0;
  for (const DotId dot : one.dot_ids())
    farthest = std::max(farthest, glm::distance(one.dots[dot], other.dots[dot]));
  return farthest;
}

constexpr std::string_view bulging_flag =
    "add.plane segments=8 axis=z;clip.add;clip.time at=0.5;select.dots ids=40;"
    "move by=0,0,200 soft=180;clip.use;select.none;";

/// Two cubes of 400 in one object. The upper one stands on the lower, and rises by 500.
constexpr std::string_view parting_cubes =
    "add.cube;cursor at=0,400,0;add.cube;clip.add;clip.time at=0.5;key.set move=0,500,0;clip.use;"
    "select.objects ids=1,0;join;select.none;";

/// A body, an arm on it and a hand on that, which all move.
const std::string limbs =
    cube_at("0,0,0") + cube_at("5,0,0") + "object.parent to=0;" + cube_at("9,0,0") +
    "object.parent to=1;clip.add loop=no;clip.time at=0.5;key.set object=0 turn=0,200,30;"
    "key.set object=1 turn=50,0,90 move=0,2,0;key.ease to=eased keys=1@0;clip.time at=1;"
    "key.set object=2 turn=0,0,720;";

TEST(ToolsTogether, ReducingAFlatFlagKeepsItsBulge) {
  for (const char* command : {"decimate", "merge-polygons"}) {
    const Scripted user(std::string(bulging_flag) + command);
    EXPECT_LT(user.model().polygon_count(), 64) << command;
    EXPECT_EQ(bounds(user.model()).size().z, 0) << command;
    EXPECT_NEAR(bounds(model_at(user, 0.5)).max.z, 200, 1) << command;
  }
}

TEST(ToolsTogether, DecimatingKeepsEachOfManyBulges) {
  std::string script = "add.plane size=1600 segments=16 axis=z;clip.add seconds=9 loop=no;";
  for (int bulge = 0; bulge < 9; ++bulge) {
    script += fmt::format("clip.time at={};key.set rest=yes;select.dots ids={};move by=0,0,100;",
                          bulge + 1, 17 * (3 + bulge / 3 * 5) + 3 + bulge % 3 * 5);
  }
  const Scripted user(script + "clip.use;select.none;decimate polygons=160");
  for (int time = 1; time <= 9; ++time)
    EXPECT_NEAR(bounds(model_at(user, time)).max.z, 100, 1) << time;
}

TEST(ToolsTogether, PiecesThatPartInAClipAreNotFused) {
  EXPECT_TRUE(is_solid(model_at(Scripted(std::string(parting_cubes) + "weld"), 0.5), 128e6));
  const auto cut_with = [](std::string_view cutter) {
    return model_at(
        Scripted(fmt::format("{}{};select.objects ids=1,0;subtract", parting_cubes, cutter)), 0.5);
  };
  EXPECT_TRUE(is_solid(cut_with("cursor at=200,-200,200;add.cube size=50"), 128e6 - 25 * 25 * 25));
  EXPECT_TRUE(is_solid(cut_with("cursor at=0,200,0;add.cube size=100"), 127e6));
}

TEST(ToolsTogether, FittingDoesNotFusePiecesThatPart) {
  const Scripted user(
      "add.cylinder segments=100;cursor at=0,400,0;add.cylinder segments=100;clip.add;"
      "clip.time at=0.5;select.dots ids=0..199;move by=0,500,0;clip.use;select.objects ids=1,0;"
      "join;select.none;fit-target name=amiga");
  EXPECT_NEAR(volume(model_at(user, 0.5)), 2 * std::numbers::pi * 200 * 200 * 400, 2e6);
}

TEST(ToolsTogether, CollapsingStillMergesDotsThatPart) {
  const Scripted user(std::string(bulging_flag) + "select.dots ids=0,40;collapse");
  EXPECT_EQ(user.model().dot_count(), 80);
  EXPECT_NEAR(model_at(user, 0.5).dots[0].z, 100, 1e-9);
}

TEST(ToolsTogether, AChildKeepsTheMotionOfAParentThatGoes) {
  const Scripted whole(limbs);
  for (const char* commands :
       {"select.objects ids=0,1;erase children=no",
        "object.erase object=1 children=no;object.erase object=0 children=no",
        "select.objects ids=2;copy;select.all;erase;paste"}) {
    const Scripted user(limbs + "clip.use;" + commands);
    ASSERT_EQ(user.scene().objects.size(), 1) << commands;
    for (double time = 0; time <= 1; time += 1.0 / 64)
      EXPECT_LT(farthest_apart(posed(user, 0, time), posed(whole, 2, time)), 0.01) << commands;
  }
}

TEST(ToolsTogether, AChildWithoutKeysTakesItsParentsAsTheyAre) {
  const std::string wheel =
      cube_at("0,0,0") + cube_at("5,0,0") +
      "object.parent to=0;clip.add;clip.time at=1;key.set object=0 turn=0,0,360;";
  const Scripted user(wheel + "object.erase object=0 children=no");
  EXPECT_EQ(motion_of(user, 0), motion_of(Scripted(wheel), 0));
  EXPECT_TRUE(same_place(posed_center(user, 0, 0.25), {0, 5, 0}));
}

TEST(ToolsTogether, AParentThatShearsItsChildStaysAsAnEmptyObject) {
  Scripted user(limbs + "key.set object=1 scale=3,1,1;clip.use");
  const Mesh hand = posed(user, 2, 0.7);
  EXPECT_THAT(user.run("object.erase object=1 children=no"),
              ElementsAre(HasSubstr("stays as an empty object")));
  EXPECT_LT(farthest_apart(posed(user, 1, 0.7), hand), 1e-9);
  EXPECT_THAT(user.refusal("object.erase object=2 children=no"), HasSubstr("another parent first"));
}

TEST(ToolsTogether, JoiningKeepsAFastPropellerAndAStep) {
  const std::string hub = "add.cube size=100;add.cube size=20;scale by=30,1,1;clip.add loop=no;";
  const std::string join = ";clip.use;select.objects ids=1,0;join";
  const Scripted spinning(hub + "clip.time at=1;key.set object=1 turn=0,0,4320" + join);
  for (double time = 0; time < 1; time += 0.0137) {
    const Vec3 tip = model_at(spinning, time).dots[8];
    EXPECT_LT(glm::distance(tip, rotation_xyz({0, 0, 4320 * time}) * spinning.model().dots[8]),
              1.3);
  }
  const Scripted stepping(
      hub + "clip.time at=0.5;key.set object=1 move=0,500,0;key.ease to=step keys=1@0" + join);
  EXPECT_EQ(bounds(model_at(stepping, 0.499)).max.y, 50);
  EXPECT_NEAR(bounds(model_at(stepping, 0.5)).max.y, 510, 1e-9);
}

TEST(ToolsTogether, AStillPartRidesOnTheMovingOneThatItIsUnitedWith) {
  for (const char* motion : {"rotate by=0,0,90", "select.mode to=dots;rotate by=0,0,90"}) {
    for (const char* order : {"1,0", "0,1"}) {
      const Scripted user(fmt::format(
          "add.cube;clip.add;clip.time at=0.5;{};clip.use;cursor at=200,0,0;add.cube size=100;"
          "select.objects ids={};union",
          motion, order));
      EXPECT_TRUE(is_solid(model_at(user, 0.5), 64.5e6)) << motion << ' ' << order;
      EXPECT_TRUE(same_place(bounds(model_at(user, 0.5)).max, {200, 250, 200}))
          << motion << ' ' << order;
    }
  }
}

TEST(ToolsTogether, AUnionLeavesSolidsThatMoveApartWhole) {
  for (const char* second : {"cursor at=200,0,0;add.cube size=100", "add.cube size=100"}) {
    Scripted user(
        fmt::format("add.cube;{};clip.add;clip.time at=0.5;key.set object=0 move=0,0,100;"
                    "key.set object=1 move=0,900,0;clip.use;select.objects ids=1,0",
                    second));
    EXPECT_THAT(user.run("union"), testing::Contains(HasSubstr("move apart in a clip")));
    EXPECT_TRUE(is_solid(model_at(user, 0.5), 65e6));
  }
}

TEST(ToolsTogether, BendingAWholeModelTakesItsPivotsAlong) {
  Scripted user(limbs +
                "clip.use;dot.add object=2 at=9,0,0;select.mode to=dots;select.all;bend angle=90");
  const Object& hand = user.scene().objects[2];
  EXPECT_GT(hand.mesh.dots.back().y, 1);
  EXPECT_TRUE(same_place(hand.rig.pivot.value_or(Vec3(0)), hand.mesh.dots.back()));
}

TEST(ToolsTogether, AKeyHoldsTheShapeBeforeTheFirstShapeKey) {
  const Scripted user(
      "add.cube;clip.add seconds=4 loop=no;clip.time at=2;key.set;clip.time at=4;"
      "select.mode to=dots;scale by=3");
  EXPECT_EQ(bounds(model_at(user, 2)).max.x, 200);
  EXPECT_EQ(bounds(model_at(user, 3)).max.x, 400);
}

TEST(ToolsTogether, APastedClipKeepsItsEndsWhereTheOtherLoopsDifferently) {
  const Scripted user(
      cube_at("0,0,0") +
      "clip.add loop=no;clip.time at=0.5;move by=4,0,0;copy;erase;clip.set loop=yes;paste");
  EXPECT_TRUE(same_place(posed_center(user, 0, 0.9), {4, 0, 0}));
}

Scene through_glb(const Scene& scene) {
  const Sandbox folder;
  save_scene(scene, folder / "model.glb");
  return load_scene(folder / "model.glb").scene;
}

TEST(ToolsTogether, OurGlbKeepsARigWithoutKeys) {
  const Scene scene = through_glb(
      Scripted(cube_at("0,0,0") + cube_at("5,0,0") + "object.pivot at=4,1,0;object.parent to=0;" +
               cube_at("9,0,0") + "object.parent to=1;" + cube_at("0,7,0") +
               "object.pivot at=0,0,0;object.add;object.parent object=3 to=4")
          .scene());
  std::vector<ObjectId> parents;
  std::vector<std::optional<Vec3>> pivots;
  for (const Object& object : scene.objects) {
    parents.push_back(object.rig.parent);
    pivots.push_back(object.rig.pivot);
  }
  EXPECT_THAT(parents, ElementsAre(ObjectId(), ObjectId(0), ObjectId(1), ObjectId(4), ObjectId()));
  EXPECT_THAT(pivots,
              ElementsAre(std::nullopt, Vec3(4, 1, 0), std::nullopt, Vec3(0), std::nullopt));
}

TEST(ToolsTogether, OurGlbKeepsWhetherAClipLoops) {
  const Scripted user(limbs + "clip.add name=idle seconds=3");
  EXPECT_EQ(through_glb(user.scene()).clips, user.scene().clips);
}

}  // namespace
}  // namespace ved::test
