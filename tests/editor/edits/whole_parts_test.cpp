#include "editor/edits/scripted.hpp"

namespace ved::test {

TEST(WholeParts, AWholeObjectTakesItsMirrorsPlaneAlong) {
  for (const char* change :
       {"rotate by=0,180,0", "rotate by=0,90,0", "scale by=-1,1,1", "move by=-900,0,0"}) {
    Scripted user("add.cube; mirror live=yes; select.objects ids=0");
    user.run(change);
    EXPECT_DOUBLE_EQ(volume(user.model()), 64e6) << change;
  }
}

TEST(WholeParts, NoMovePressesAHalfIntoItsMirror) {
  Scripted user("add.cube; mirror live=yes; select.facing direction=1,0,0");
  EXPECT_THAT(user.refusal("move by=-900,0,0"), testing::HasSubstr("mirror's plane"));
}

TEST(WholeParts, OnlyTransformsTouchWhatIsHidden) {
  for (const char* command : {"decimate", "subdivide", "triangulate", "weld distance=150",
                              "cut normal=1,2,3", "fill-holes", "merge-polygons", "orient"}) {
    Scripted user(
        "add.sphere; select.polygons ids=0; erase; select.polygons ids=5; flip; select.objects "
        "ids=0; object.hide; add.sphere; select.none");
    const Object hidden = user.scene().objects[0];
    user.run(command);
    EXPECT_EQ(user.scene().objects[0], hidden) << command;
  }
  Scripted user(
      "add.cube; object.hide; add.cube; select.polygons ids=0; hide; select.none; triangulate; "
      "scale by=2");
  EXPECT_EQ(user.model().polygon_count(), 6 + 1 + 5 * 2);
  EXPECT_DOUBLE_EQ(volume(user.model()), 2 * 8 * 64e6);
}

TEST(WholeParts, DotsThatEndWhereTheyBeganLatheIntoARing) {
  const Scripted user(
      "dot.add at=100,0,0; dot.add at=200,0,0; dot.add at=200,100,0; dot.add at=100,100,0; dot.add "
      "at=100,0,0; lathe segments=4");
  EXPECT_EQ(user.model().polygon_count(), 16U);
  EXPECT_DOUBLE_EQ(volume(user.model()), 2 * (200.0 * 200 - 100 * 100) * 100);
}

TEST(WholeParts, EditingAV10FileDoesNotRescaleIt) {
  const Sandbox folder;
  folder.ved({"edit", "-o", "small.v10", "-c", "add.cube size=100"});
  folder.ved({"edit", "small.v10", "-o", "small.v10", "-c", "scale by=0.75"});
  EXPECT_THAT(folder.ved({"info", "small.v10", "--json"}).out, testing::HasSubstr("[38,38,38]"));
}

}  // namespace ved::test
