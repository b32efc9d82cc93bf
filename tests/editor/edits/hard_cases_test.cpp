#include "editor/edits/scripted.hpp"
#include "ved/io/formats.hpp"
#include "ved/model/evaluation.hpp"

namespace ved::test {
namespace {

using testing::HasSubstr;

Path fault_path(const std::string& name) { return source_path("tests/io/data/faults/" + name); }
std::string fault_script(const std::string& name) { return contents_of(fault_path(name + ".txt")); }

TEST(HardCases, AHollowBoxStaysHollow) {
  const Scripted user("weld; orient", load_scene(fault_path("hollow-box.stl")).scene);
  EXPECT_TRUE(is_solid(user.model(), 17'344'000));
}

TEST(HardCases, OnlyANarrowBarGetsANarrowerOffset) {
  for (const std::string tool : {"inset", "bevel"}) {
    std::string script = fault_script(tool + "-h");
    script.erase(script.rfind(tool));
    // The crossbar is 30 wide, and the stems are 150.
    EXPECT_THAT(Scripted(script).run(tool + " amount=14.9"), testing::IsEmpty());
    for (const double amount : {15, 20, 70}) {
      Scripted user(script);
      EXPECT_THAT(user.run(fmt::format("{} amount={}", tool, amount)),
                  testing::ElementsAre(HasSubstr("narrowed at 4 dots")));
      EXPECT_TRUE(is_solid(user.model()));
      EXPECT_THAT(
          user.model().dots.to_vector(),
          testing::IsSupersetOf({Vec3(amount, amount, 100), Vec3(150 - amount, amount, 100)}));
    }
  }
}

TEST(HardCases, CutShapesAndTextTakeABevelOrAWall) {
  for (const char* name : {"bevel-dice-refused", "bevel-text-refused", "round-bevel-self-crossing",
                           "solidify-self-crossing"}) {
    EXPECT_TRUE(is_solid(Scripted(fault_script(name)).model())) << name;
  }
}

TEST(HardCases, TheRimOfADieIsBeveledPastTheRingBelowIt) {
  Scripted user;
  EXPECT_THAT(user.run(fault_script("bevel-dice-refused")), testing::IsEmpty());
  // The sphere has a ring of dots at 45 degrees, which is only 2 below the top.
  const auto is_at_the_rim = [](const Vec3& dot) { return dot.y > 197 && dot.y < 199.9; };
  EXPECT_TRUE(std::ranges::none_of(user.model().dots.to_vector(), is_at_the_rim));
}

TEST(HardCases, BevelAfterDissolveRepeatsNoDot) {
  EXPECT_TRUE(is_solid(Scripted(fault_script("bevel-after-dissolve")).model()));
}

TEST(HardCases, AFacePushedPastItsNeighborsDoesNotPierceThem) {
  EXPECT_EQ(findings_of(Scripted(fault_script("extrude-pierces")).model()), "concave");
}

TEST(HardCases, TheCheckNamesFacesThatPassThroughEachOther) {
  EXPECT_EQ(findings_of(Scripted("add.cube; add.cube; move by=100,50,20").model()), "piercing");
  EXPECT_EQ(findings_of(Scripted("add.cube; add.cube size=100; move by=250,0,0").model()), "");
  EXPECT_EQ(findings_of(Scripted("add.torus; add.cube size=20").model()), "");
}

TEST(HardCases, FillHolesLeavesABoreOpen) {
  // A regular polygon of twelve sides has the area 3 r^2.
  const double pipe = 3 * (200 * 200 - 100 * 100) * 300.0;
  Scripted user(fault_script("fill-pipe"));
  EXPECT_TRUE(is_solid(user.model(), pipe));
  user.run(
      "select.facing direction=0,1,0; erase; select.facing direction=0,-1,0; erase; fill-holes");
  EXPECT_TRUE(is_solid(user.model(), pipe));
  EXPECT_EQ(euler_number(user.model()), 0);
}

TEST(HardCases, FillHolesJoinsAPipesRimsAtDifferentHeights) {
  Scripted user(
      "dot.add at=100,0,0; dot.add at=200,0,0; dot.add at=200,300,0; dot.add at=100,250,0; "
      "polygon.add dots=0..3; lathe");
  const double whole = volume(user.model());
  user.run("select.none; select.facing direction=0,1,0 angle=40; erase; fill-holes");
  EXPECT_EQ(euler_number(user.model()), 0);
  EXPECT_NEAR(volume(user.model()) / whole, 1, 0.02);
}

TEST(HardCases, FillHolesCapsAFunnelAndPlugsASheet) {
  const Scripted funnel(
      "dot.add at=50,0,0; dot.add at=200,100,0; lathe caps=no; select.none; fill-holes");
  EXPECT_EQ(euler_number(funnel.model()), 2);
  const Scripted sheet("select.polygons ids=4; erase; select.dots ids=5; fill-holes",
                       scene_of(grid(3, 3)));
  EXPECT_DOUBLE_EQ(area(sheet.model()), 90'000);
}

TEST(HardCases, APartialLatheCarriesACylinderOn) {
  Scripted user("add.cylinder radius=100 height=200 segments=12; select.facing direction=0,1,0");
  user.run("lathe axis=z center=300,100,0 angle=-90 segments=3");
  // Each segment is a prism whose ends meet at 30 degrees.
  EXPECT_TRUE(is_solid(user.model(), 30'000 * 200 + 3 * 30'000 * 300 * 0.5));
  EXPECT_EQ(user.model().polygon_count(), 2 + 12 * 4);
}

TEST(HardCases, ALatheTurnsEitherWay) {
  for (const int way : {1, -1}) {
    const Scripted user(fmt::format(
        "dot.add at=100,0,0; dot.add at=100,50,0; lathe segments=1 angle={}", 90 * way));
    EXPECT_TRUE(is_solid(user.model(), 100 * 100 / 2.0 * 50));
    EXPECT_EQ(bounds(user.model()).center().z, -50 * way);
  }
}

TEST(HardCases, AHashStartsACommentOnlyAtTheStartOfAWord) {
  Scripted user("#facade\nadd.cube # a comment; object.rename name=Part#2");
  EXPECT_EQ(user.scene().objects[0].name, "Part#2");
  for (const char* line : {"color #3366cc", "color #36c", "color index=2 #3366CC"}) {
    EXPECT_THAT(user.refusal(line), HasSubstr("write rgb=RRGGBB"));
  }
}

TEST(HardCases, PaletteNumbersSurviveObj) {
  const Sandbox folder;
  const Scripted user(fault_script("palette-numbers"));
  save_scene(user.scene(), folder / "a.obj");
  std::vector<int> numbers;
  for (const Mesh mesh = merged_mesh(load_scene(folder / "a.obj").scene);
       const Style& style : mesh.styles)
    numbers.push_back(style.color);
  EXPECT_THAT(numbers, testing::ElementsAre(0, 1, 2, 3, 3, 3));
}

TEST(HardCases, ExportFlattensNothingAndNamesWhatIsHidden) {
  const Sandbox folder;
  save_scene(Scripted(fault_script("export-scale") + "object.hide").scene(), folder / "a.ved");
  EXPECT_THAT(folder.ved({"export", "a.ved", "-o", "a.h"}).err,
              testing::AllOf(HasSubstr("scaled by"), HasSubstr("includes 1 hidden object"),
                             testing::Not(HasSubstr("flattened"))));
}

TEST(PaletteReduce, JoinsWhatLooksAlikeAndKeepsTheLargerOne) {
  Scripted user(
      "add.cube; color rgb=f00000; select.polygons ids=0; color rgb=e80808; select.polygons ids=1; "
      "inset amount=150; color rgb=0000ff; palette.reduce colors=2");
  ASSERT_EQ(user.scene().palette.size(), 2);
  EXPECT_EQ(user.scene().palette[user.model().styles[0].color].color.hex(), 0xf00000);
  EXPECT_EQ(user.scene().palette[user.model().styles[1].color].color.hex(), 0x0000ff);
  EXPECT_THAT(user.run("palette.reduce colors=5"), testing::ElementsAre(HasSubstr("already")));
}

}  // namespace
}  // namespace ved::test
