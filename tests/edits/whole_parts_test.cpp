#include "edits/scripted.hpp"

namespace ved::test {

TEST(WholeParts, AllDotsOfALiveMirrorTakeItsPlaneAlong) {
  for (const char* change :
       {"rotate by=0,180,0", "rotate by=0,90,0", "scale by=-1,1,1", "move by=-900,0,0"}) {
    Scripted user("add.cube; mirror live=yes; select.mode to=dots; select.all");
    user.run(change);
    EXPECT_DOUBLE_EQ(volume(user.model()), 64e6) << change;
  }
}

TEST(WholeParts, NoMovePressesAHalfIntoItsMirror) {
  Scripted user("add.cube; mirror live=yes; select.facing direction=1,0,0");
  EXPECT_THAT(user.refusal("move by=-900,0,0"), testing::HasSubstr("mirror's plane"));
}

TEST(WholeParts, DecimateKeepsASmallPiece) {
  Scripted user(
      "add.sphere; add.cube size=40; move by=400,0,0; select.all; join; decimate polygons=50");
  EXPECT_EQ(bounds(user.model()).max.x, 420);
  EXPECT_LE(user.model().polygon_count(), 50U);
  EXPECT_TRUE(is_closed(user.model()));
}

TEST(WholeParts, DecimateNeverFlattensASolid) {
  EXPECT_DOUBLE_EQ(volume(Scripted("add.cube; subdivide levels=2; decimate polygons=6").model()),
                   64e6);
  EXPECT_DOUBLE_EQ(volume(Scripted("add.cube; decimate").model()), 64e6);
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
