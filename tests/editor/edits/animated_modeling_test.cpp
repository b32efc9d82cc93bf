#include "editor/edits/animated.hpp"
#include "ved/model/evaluation.hpp"

namespace ved::test {
namespace {

/// Each dot of one has a dot of the other in its place.
testing::AssertionResult has_same_dots(const Mesh& one, const Mesh& other) {
  if (one.dot_count() != other.dot_count()) return testing::AssertionFailure() << "counts differ";
  for (const Vec3& dot : one.dots) {
    if (std::ranges::none_of(other.dots,
                             [&](const Vec3& at) -> bool { return same_place(at, dot); }))
      return testing::AssertionFailure() << "no dot at " << to_text(dot);
  }
  return testing::AssertionSuccess();
}

Mesh whole_pose(const Scripted& user, double time = 0.5) {
  return merged_mesh(posed_scene(user.scene(), {ClipId(0), time}));
}

/// An arm that turns and has a shape key, and a hand that follows it and moves, at rest.
const std::string waving =
    cube_at("3,0,0") + "object.pivot at=2,0,0;" + cube_at("6,1,0") +
    "object.parent to=0;clip.add;clip.time at=0.5;move by=1,2,3;rotate by=30,0,10;"
    "select.dots ids=1;move by=0,1,0;select.objects ids=0;rotate by=10,20,70;scale by=1.5;"
    "select.dots ids=0;move by=1,1,0;clip.use;select.objects ids=0,1;";

TEST(AnimatedModeling, NewDotsOnTheSurfaceKeepAnEvenStretch) {
  const std::string stretched =
      cube_at("0,0,0") +
      "clip.add;select.mode to=dots;scale by=1,3,1;clip.use;select.objects ids=0;";
  const std::string with_other = cube_at("1,1,1") + "select.objects ids=1,0;";
  for (const std::string& command : std::vector<std::string>{
           "subdivide", "triangulate", "cut", "mirror", "mirror live=yes;mirror.apply",
           "subdivide;decimate polygons=6", "subdivide;merge-polygons",
           "array count=2 by=5,0,0;separate;select.all;join", "select.polygons ids=1;extrude",
           "select.polygons ids=1;copy;erase;paste;select.all;weld",
           "select.edges ids=0-1;loop-cut", with_other + "intersect"}) {
    const Scripted user(stretched + command);
    const Mesh rest = user.model();
    const Mesh pose = whole_pose(user);
    ASSERT_EQ(rest.dot_count(), pose.dot_count()) << command;
    for (const DotId dot : rest.dot_ids()) {
      // The middle of a cut lies as near to any side.
      if (command.ends_with("intersect") && rest.dots[dot] == Vec3(0)) continue;
      EXPECT_TRUE(same_place(pose.dots[dot], rest.dots[dot] * Vec3(1, 3, 1))) << command;
    }
  }
}

TEST(AnimatedModeling, DecimatingACurvedSurfaceKeepsAnEvenStretch) {
  const Scripted user(
      "select.all;clip.add;scale by=1,2,1;clip.use;select.none;decimate polygons=60",
      scene_of(torus(12, 8)));
  const Mesh rest = user.model();
  const Mesh pose = whole_pose(user);
  // A dot may leave the old surface, but by far less than the 90 that its quads are wide.
  for (const DotId dot : rest.dot_ids())
    EXPECT_LT(glm::distance(pose.dots[dot], rest.dots[dot] * Vec3(1, 2, 1)), 45);
}

TEST(AnimatedModeling, CutsMoveWithTheSurfaceNearThem) {
  const Scripted user(cube_at("0,0,0") + "clip.add;select.mode to=dots;move by=0,4,0;clip.use;" +
                      cube_at("1,1,1") + "select.objects ids=1,0;subtract");
  const Mesh rest = user.model();
  ASSERT_EQ(rest.dot_count(), 14);
  for (const DotId dot : rest.dot_ids())
    EXPECT_TRUE(same_place(whole_pose(user).dots[dot], rest.dots[dot] + Vec3(0, 4, 0)));
}

TEST(AnimatedModeling, TransformingWholeObjectsTransformsTheirPoses) {
  for (const std::string command : {"move by=1,2,3", "rotate by=20,30,40 pivot=origin",
                                    "scale by=2 pivot=origin", "scale by=-1,1,1 pivot=origin",
                                    "rotate by=0,0,30 pivot=origin;scale by=1,-1,1 pivot=origin"}) {
    const Scripted still("select.objects ids=0;" + command,
                         scene_of(whole_pose(Scripted(waving), 0.3)));
    EXPECT_TRUE(has_same_dots(whole_pose(Scripted(waving + command), 0.3), still.model()))
        << command;
  }
}

TEST(AnimatedModeling, JoiningAndUnitingKeepThePoses) {
  for (const std::string command : {"join", "union", "select.objects ids=1,0;union"}) {
    Scripted user(waving);
    const std::array before{whole_pose(user, 0.25), whole_pose(user, 0.5)};
    EXPECT_THAT(user.run(command), testing::ElementsAre(testing::HasSubstr("shape keys")));
    EXPECT_TRUE(has_same_dots(whole_pose(user, 0.25), before[0])) << command;
    EXPECT_TRUE(has_same_dots(whole_pose(user, 0.5), before[1])) << command;
  }
}

TEST(AnimatedModeling, SeparatingAndJoiningAgainAddsNoShape) {
  Scripted user(waving + "select.polygons ids=0 object=1;separate;select.objects ids=1,2");
  const Mesh before = whole_pose(user);
  EXPECT_TRUE(user.run("join").empty());
  EXPECT_EQ(user.scene().objects[1].mesh.shapes().size(), 1);
  EXPECT_TRUE(has_same_dots(whole_pose(user), before));
  EXPECT_TRUE(has_same_dots(
      posed(Scripted(waving +
                     "select.polygons ids=0 object=1;separate;select.objects ids=1,2;join;weld"),
            1, 0.5),
      posed(Scripted(waving), 1, 0.5)));
}

TEST(AnimatedModeling, CopiesMoveLikeTheirOriginalsAndFollowEachOther) {
  for (const std::string command : {"duplicate", "copy;paste"}) {
    const Scripted user(waving + command);
    EXPECT_EQ(user.scene().objects[3].rig.parent, ObjectId(2));
    EXPECT_EQ(posed(user, 3, 0.4).dots, posed(user, 1, 0.4).dots);
  }
}

TEST(AnimatedModeling, PastingBringsItsClipOrFitsTheOneOfItsName) {
  const Mesh hand = posed(Scripted(waving), 1, 0.5);
  EXPECT_EQ(posed(Scripted(waving + "copy;erase;clip.use name=Clip;clip.erase;paste"), 1, 0.5).dots,
            hand.dots);
  EXPECT_EQ(
      posed(Scripted(waving + "copy;erase;clip.use name=Clip;clip.set seconds=4;paste"), 1, 2).dots,
      hand.dots);
}

TEST(AnimatedModeling, ErasingAParentHandsItsChildrenUp) {
  const Scripted user(cube_at("0,0,0") + cube_at("1,0,0") + cube_at("2,0,0") +
                      "object.parent object=0 to=1;object.parent object=1 to=2;"
                      "object.erase object=1 children=no");
  EXPECT_EQ(user.scene().objects[0].rig.parent, ObjectId(1));
}

TEST(AnimatedModeling, AMirrorMadeLaterKeepsItsSeamClosed) {
  const Scripted user(cube_at("0,0,0") +
                      "clip.add;select.mode to=dots;move by=3,0,0;clip.use;mirror live=yes");
  const Mesh pose = whole_pose(user);
  EXPECT_EQ(std::ranges::count(pose.dots, 0.0, &Vec3::x), 4);
  EXPECT_EQ(bounds(pose).size().x, 8);
}

TEST(AnimatedModeling, NarrowingAFaceKeepsItsMotion) {
  const Scripted user(cube_at("0,0,0") +
                      "clip.add;select.facing;move by=0,4,0;clip.use;scale by=0.5");
  EXPECT_EQ(bounds(whole_pose(user)).max.y, 5);
}

}  // namespace
}  // namespace ved::test
