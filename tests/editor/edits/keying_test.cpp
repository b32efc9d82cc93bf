#include "editor/edits/animated.hpp"

namespace ved::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// A body at the origin, and a hand at x = 10 that follows it.
const std::string body_and_hand =
    cube_at("0,0,0") + cube_at("10,0,0") + "object.parent to=0;clip.add;clip.time at=0.5;";

TEST(Clips, AreAddedUsedStretchedCopiedAndErased) {
  Scripted user(cube_at("0,0,0") + "clip.add;clip.time at=0.5;move by=4,0,0;clip.duplicate");
  EXPECT_EQ(user.scene().clips[1].name, "Clip 2");
  user.run("clip.set name=Slow seconds=4 loop=no");
  EXPECT_EQ(user.work().moment, (Moment{ClipId(1), 2}));
  EXPECT_THAT(user.refusal("clip.add name=Slow"), HasSubstr("already"));
  EXPECT_THAT(user.refusal("clip.time at=5"), HasSubstr("does not loop"));
  user.run("clip.use name=clip;clip.erase");
  EXPECT_THAT(user.scene().clips, ElementsAre(Clip{"Slow", 4, false}));
  EXPECT_THAT(motion_of(user, 0).times(), ElementsAre(0, 2));
  EXPECT_THAT(user.refusal("key.set"), HasSubstr("no clip"));
}

TEST(Clips, UndoAndRedoGoToTheMomentOfTheStep) {
  Scripted user(body_and_hand + "move by=1,0,0;clip.use;undo");
  EXPECT_EQ(user.work().moment, (Moment{ClipId(0), 0.5}));
  user.run("undo");
  EXPECT_TRUE(user.work().moment.at_rest());
  user.run("redo;clip.time at=0.9;redo");
  EXPECT_EQ(user.work().moment, (Moment{ClipId(0), 0.5}));
}

TEST(Parents, RefuseCyclesByName) {
  Scripted user(body_and_hand + "object.rename name=Hand");
  EXPECT_THAT(user.refusal("object.parent object=0 to=1"), HasSubstr("Hand cannot be the parent"));
  EXPECT_THAT(user.refusal("object.parent to=1"), HasSubstr("its own parent"));
  user.run("object.parent");
  EXPECT_FALSE(user.scene().objects[1].rig.parent.valid());
}

TEST(PartKeys, LeaveTheRestShapeAndStartFromIt) {
  const Scripted user(body_and_hand + "move by=0,8,0");
  EXPECT_EQ(bounds(user.scene().objects[1].mesh).center(), Vec3(10, 0, 0));
  EXPECT_EQ(user.scene().objects[1].rig.pivot, Vec3(10, 0, 0));
  EXPECT_EQ(posed_center(user, 1, 0), Vec3(10, 0, 0));
  EXPECT_EQ(posed_center(user, 1, 0.25), Vec3(10, 4, 0));
}

TEST(PartKeys, TakeArgumentsInTheSceneAsItIsPosed) {
  Scripted user(body_and_hand + "select.objects ids=0,1;rotate by=0,0,90;scale by=2");
  EXPECT_TRUE(user.scene().objects[1].rig.motions.empty());
  user.run("select.objects ids=1;move by=3,0,0");
  EXPECT_TRUE(same_place(posed_center(user, 1, 0.5), {3, 20, 0}));
  const Mesh before = posed(user, 1, 0.5);
  user.run("rotate axis=1,2,3 angle=100");
  const Vec3 pivot(3, 20, 0);
  const Mat3 turn = rotation_about(glm::normalize(Vec3(1, 2, 3)), 100);
  for (const DotId dot : before.dot_ids())
    EXPECT_TRUE(
        same_place(posed(user, 1, 0.5).dots[dot], pivot + turn * (before.dots[dot] - pivot)));
}

TEST(PartKeys, ScaleAlongTheAxesThatAreSeen) {
  const Scripted user(body_and_hand + "rotate by=0,0,90;scale by=3,1,1");
  EXPECT_TRUE(same_place(bounds(posed(user, 1, 0.5)).size(), {6, 2, 2}));
}

TEST(PartKeys, AddUpFullTurns) {
  const Scripted user(cube_at("10,0,0") +
                      "object.pivot at=0,0,0;clip.add;clip.time at=1;"
                      "rotate by=0,360,0;rotate by=0,360,0");
  EXPECT_TRUE(same_place(posed_center(user, 0, 0.125), {0, 0, -10}));
}

TEST(PartKeys, SpinEvenlyAboutATiltedAxle) {
  const Scripted user(cube_at("10,0,0") +
                      "object.pivot at=0,0,0;clip.add seconds=3;clip.time at=3;"
                      "rotate axis=1,1,1 angle=360");
  EXPECT_TRUE(same_place(posed_center(user, 0, 1), {0, 10, 0}));
  EXPECT_TRUE(same_place(posed_center(user, 0, 2), {0, 0, 10}));
}

TEST(ShapeKeys, MoveDotsWhereTheyAreSeenAndReuseTheirShape) {
  Scripted user(body_and_hand + "rotate by=0,0,90;scale by=2;select.dots ids=0");
  const Mesh before = posed(user, 1, 0.5);
  user.run("move by=1,0,0;move by=0,0,5;dot.set id=1 at=7,8,9");
  const Mesh after = posed(user, 1, 0.5);
  EXPECT_TRUE(same_place(after.dots[0], before.dots[0] + Vec3(1, 0, 5)));
  EXPECT_TRUE(same_place(after.dots[1], {7, 8, 9}));
  EXPECT_EQ(after.dots[2], before.dots[2]);
  EXPECT_EQ(posed(user, 1, 0).dots, user.scene().objects[1].mesh.dots);
  EXPECT_EQ(user.scene().objects[1].mesh.shapes().size(), 1);
  user.run("key.erase");
  EXPECT_TRUE(user.scene().objects[1].mesh.shapes().empty());
}

TEST(ShapeKeys, OfACopiedKeyAreEditedApart) {
  const Scripted user(body_and_hand +
                      "select.dots ids=0;move by=1,0,0;key.copy by=0.25;move by=1,0,0");
  EXPECT_EQ(posed(user, 1, 0.5).dots[0] - posed(user, 1, 0.75).dots[0], Vec3(1, 0, 0));
}

TEST(ShapeKeys, ComeFromEveryCommandThatOnlyMovesDots) {
  for (const std::string command :
       {"flatten axis=y", "round step=3", "align axis=x to=max", "bend", "twist", "taper", "jitter",
        "scale by=2 soft=3", "rotate by=10,20,30 pivot=each"}) {
    const std::string start = cube_at("1,2,3") + "select.dots ids=0..5;";
    const Mesh expected = Scripted(start + command).model();
    const Scripted keyed(fmt::format("{}clip.add;{}", start, command));
    EXPECT_EQ(keyed.model().dots, Scripted(start).model().dots) << command;
    for (const DotId dot : expected.dot_ids())
      EXPECT_TRUE(same_place(posed(keyed, 0, 0).dots[dot], expected.dots[dot])) << command;
  }
}

TEST(ShapeKeys, KeepTheSeamOfATurnedMirror) {
  Scripted user(cube_at("0,0,0") + "mirror live=yes;clip.add;rotate by=0,0,90");
  user.run("select.mode to=dots;move by=0,3,0");
  EXPECT_TRUE(same_place(bounds(posed(user, 0, 0)).size(), {2, 8, 2}));
  EXPECT_TRUE(same_place(posed_center(user, 0, 0), {0, 0, 0}));
}

TEST(Keys, MoveWrapReplaceAndEase) {
  Scripted user(body_and_hand + "move by=0,8,0;key.move by=0.75");
  EXPECT_THAT(motion_of(user, 1).times(), ElementsAre(0, 0.25));
  user.run("key.ease to=step keys=1@0");
  EXPECT_EQ(posed_center(user, 1, 0.2).y, 0);
  user.run("key.move by=-0.25 keys=1@0.25;clip.set loop=no");
  EXPECT_THAT(motion_of(user, 1).move, ElementsAre(Key<Vec3>{0, {0, 8, 0}}));
  EXPECT_THAT(user.refusal("key.copy by=2 keys=1@0"), HasSubstr("does not loop"));
  EXPECT_THAT(user.refusal("key.erase keys=1@0.3"), HasSubstr("no key at 0.3 s"));
  EXPECT_THAT(user.refusal("key.erase keys=1"), HasSubstr("OBJECT@TIME"));
  user.run("key.set rest=yes");
  EXPECT_EQ(posed_center(user, 1, 0.5).y, 0);
}

TEST(Keys, MirrorOntoTheTwin) {
  const Scripted user(cube_at("-5,0,0") + cube_at("5,0,0") +
                      "object.pivot at=4,1,0;clip.add;rotate by=10,20,30;move by=1,2,3;"
                      "select.dots ids=0;move by=1,1,0;key.copy by=0.5 mirror=yes");
  const Mesh left = posed(user, 0, 0.5);
  const Mesh right = posed(user, 1, 0);
  for (const Vec3& dot : right.dots) {
    EXPECT_TRUE(std::ranges::any_of(left.dots, [&](const Vec3& other) -> bool {
      return same_place(other, dot * Vec3(-1, 1, 1));
    }));
  }
}

TEST(Keys, MirrorAShapeToTheOtherSideOfOneObject) {
  const Scripted user(cube_at("0,0,0") +
                      "clip.add;select.facing direction=1,0,0;move by=2,0,0;"
                      "key.copy by=0 mirror=yes");
  EXPECT_EQ(bounds(posed(user, 0, 0)).size(), Vec3(6, 2, 2));
}

TEST(Modeling, InAClipReturnsToTheRestShape) {
  Scripted user(body_and_hand + "move by=0,8,0;select.polygons ids=0;color index=3");
  EXPECT_FALSE(user.work().moment.at_rest());
  EXPECT_THAT(user.run("extrude"), ElementsAre(HasSubstr("rest shape")));
  EXPECT_TRUE(user.work().moment.at_rest());
}

}  // namespace
}  // namespace ved::test
