#include <numbers>

#include "editor/edits/scripted.hpp"
#include "ved/geometry/polygon.hpp"
#include "ved/ops/parts.hpp"

namespace ved::test {
namespace {

using testing::HasSubstr;

Scene path_through(const std::vector<Vec3>& points, bool closed = false) {
  const int count = static_cast<int>(points.size());
  std::vector<std::vector<int>> lines;
  for (int i = closed ? 0 : 1; i < count; ++i) lines.push_back({(i + count - 1) % count, i});
  return scene_of(mesh_of(points, lines, 5));
}

double regular_area(double radius, int sides) {
  return sides * radius * radius * std::sin(2 * std::numbers::pi / sides) / 2;
}

bool has_dot_at(const Mesh& mesh, const Vec3& place) {
  return std::ranges::any_of(mesh.dots.span(),
                             [&](const Vec3& dot) { return glm::distance(dot, place) < 1e-9; });
}

TEST(Array, ARowCountsTheOriginal) {
  const Scripted user("add.cube size=100; array count=4 by=150,10,0");
  EXPECT_EQ(user.scene().objects.size(), 1);
  EXPECT_TRUE(is_solid(user.model(), 4e6));
  EXPECT_EQ(bounds(user.model()).max, Vec3(500, 80, 50));
}

TEST(Array, ARingSharesTheTurnOrTakesAStep) {
  const std::string post = "add.cube size=100; move by=300,0,0; ";
  const Mesh ring = Scripted(post + "array count=4 axis=y").model();
  EXPECT_TRUE(is_solid(ring, 4e6));
  EXPECT_EQ(bounds(ring).size(), Vec3(700, 100, 700));
  EXPECT_EQ(Scripted(post + "array count=4 axis=y angle=90").model(), ring);
  const Mesh stairs = Scripted(post + "array count=2 axis=y angle=90 by=7,100,7").model();
  EXPECT_TRUE(has_dot_at(stairs, {50, 150, -350}));
}

TEST(Array, CopiesOnlyTheSelectionAndSelectsTheCopies) {
  const Scripted user("select.polygons ids=4; array count=3 by=0,50,0", scene_of(manual_cube()));
  EXPECT_EQ(user.model().polygon_count(), 8);
  EXPECT_EQ(user.selected().size(), 12);
}

TEST(Array, RefusesWhatCannotBeMeant) {
  Scripted user("add.sphere");
  EXPECT_THAT(user.refusal("array angle=30"), HasSubstr("axis="));
  EXPECT_THAT(user.refusal("array count=1000000"), HasSubstr("20,000,000"));
}

TEST(Sweep, MitersKeepTheSection) {
  const Scripted user("sweep radius=30 segments=6",
                      path_through({{0, 0, 0}, {300, 0, 0}, {300, 400, 0}, {600, 400, 400}}));
  EXPECT_TRUE(is_solid(user.model(), 1200 * regular_area(30, 6)));
  EXPECT_EQ(user.model().polygon_count(), 3 * 6 + 2);
  EXPECT_EQ(findings_of(user.model()), "") << "a twist would warp the quads";
  for (const Style& style : user.model().styles.to_vector()) EXPECT_EQ(style.color, 5);
}

TEST(Sweep, AClosedPathGivesARing) {
  const Scripted user("sweep radius=30 segments=5",
                      path_through({{0, 0, 0}, {300, 0, 0}, {300, 0, 400}}, true));
  EXPECT_TRUE(is_solid(user.model(), 1200 * regular_area(30, 5)));
  EXPECT_EQ(euler_number(user.model()), 0);
}

TEST(Sweep, AKnotClosesWithoutAKink) {
  std::vector<Vec3> trefoil;
  for (int i = 0; i < 60; ++i) {
    const Vec2 tube = cos_sin(18.0 * i) * 100.0;
    trefoil.emplace_back(cos_sin(12.0 * i) * (300 + tube.x), tube.y);
  }
  const Mesh knot = Scripted("sweep radius=30 segments=8", path_through(trefoil, true)).model();
  EXPECT_TRUE(is_solid(knot));
  // At most half a side's angle is shared out among the 60 lines.
  for (const PolygonId id : knot.polygon_ids()) EXPECT_LT(warp({knot, id}), 0.005);
}

TEST(Sweep, ADrawnProfileStaysUpright) {
  Scene scene = path_through({{0, 0, 0}, {0, 0, -500}, {500, 0, -500}});
  const std::vector<Vec3> roof{{900, 0, 0}, {960, 0, 0}, {930, 40, 0}};
  for (const Mesh& profile : {mesh_of(roof, {{0, 1, 2}}), mesh_of(roof, {{2, 1, 0}}),
                              mesh_of(roof, {{0, 1}, {1, 2}, {2, 0}})}) {
    scene.objects.resize(1);
    scene.objects.push_back({"Profile", profile});
    const Scripted user("select.objects ids=0,1; sweep profile=1", scene);
    const Mesh& beam = user.scene().objects[0].mesh;
    EXPECT_TRUE(is_solid(beam, 1200 * 1000));
    EXPECT_TRUE(has_dot_at(beam, {500, 20, -500}));
    EXPECT_EQ(user.scene().objects[1].mesh, profile);
  }
}

TEST(Sweep, SaysWhyNot) {
  Scripted hook("", path_through({{0, 0, 0}, {300, 0, 0}, {300, 100, 0}, {0, 100, 0}}));
  EXPECT_THAT(hook.refusal("sweep radius=60"), HasSubstr("less than 50 here, where line 1-2"));
  Scripted back("", path_through({{0, 0, 0}, {300, 0, 0}, {100, 0, 0}}));
  EXPECT_THAT(back.refusal("sweep"), HasSubstr("turns right back at dot 1"));
  back.run("add.cube; select.objects ids=0");
  EXPECT_THAT(back.refusal("sweep profile=1"), HasSubstr("one flat face"));
}

TEST(Solidify, AWallGrowsBehindTheFaces) {
  const Mesh slab = Scripted("solidify thickness=10", scene_of(grid(2, 1))).model();
  EXPECT_TRUE(is_solid(slab, 2e5));
  EXPECT_EQ(bounds(slab).min.z, -10);
  EXPECT_EQ(bounds(slab).max.z, 0);

  Mesh tray = manual_cube();
  ops::erase_polygons(tray, {top_face}, ops::Orphans::erase);
  EXPECT_TRUE(is_solid(Scripted("solidify thickness=50", scene_of(tray)).model(),
                       cube_volume - 300 * 300 * 350));
}

TEST(Solidify, AClosedShellBecomesHollow) {
  Scripted user("add.cube");
  EXPECT_THAT(user.refusal("solidify thickness=250"), HasSubstr("less than 200"));
  user.run("solidify thickness=50");
  EXPECT_TRUE(is_solid(user.model(), cube_volume - 27e6));
}

TEST(Solidify, ATwoSidedFaceGivesOneWall) {
  Mesh sheet = grid(1, 1);
  ops::set_color(sheet, ops::make_two_sided(sheet, ops::all_polygons(sheet)), 7);
  const Mesh slab = Scripted("solidify thickness=10", scene_of(sheet)).model();
  EXPECT_TRUE(is_solid(slab, 1e5));
  EXPECT_EQ(std::ranges::count(slab.styles.span(), 7, &Style::color), 1);
}

TEST(Deform, BendKeepsTheLengthOfTheSpine) {
  const Mesh bar = Scripted("bend angle=90", scene_of(box({-10, 0, -10}, {10, 400, 10}))).model();
  const double radius = 800 / std::numbers::pi;
  EXPECT_TRUE(has_dot_at(bar, {-10, 0, 10}));
  EXPECT_TRUE(has_dot_at(bar, {radius, radius + 10, 10}));
  EXPECT_TRUE(has_dot_at(bar, {radius, radius - 10, -10}));
}

TEST(Deform, TwistTurnsTheHighEnd) {
  const Mesh bar = Scripted("twist angle=90", scene_of(box({0, 0, 0}, {40, 20, 400}))).model();
  EXPECT_TRUE(has_dot_at(bar, {40, 20, 0}));
  EXPECT_TRUE(has_dot_at(bar, {10, 30, 400}));
  EXPECT_THAT(Scripted("add.plane").refusal("twist axis=y"), HasSubstr("no length along y"));
}

TEST(Deform, TaperMakesAFrustum) {
  EXPECT_TRUE(is_solid(Scripted("add.cube; taper").model(), 400.0 / 3 * (160000 + 80000 + 40000)));
}

TEST(Deform, JitterIsBoundedAndRepeatable) {
  const Mesh ball = Scripted("add.icosphere").model();
  const Mesh rock = Scripted("add.icosphere; jitter amount=30 seed=7").model();
  for (const DotId dot : ball.dot_ids()) {
    EXPECT_GT(glm::distance(ball.dots[dot], rock.dots[dot]), 0);
    EXPECT_LE(glm::distance(ball.dots[dot], rock.dots[dot]), 30);
  }
  EXPECT_EQ(Scripted("add.icosphere; jitter amount=30 seed=7").model(), rock);
  EXPECT_NE(Scripted("add.icosphere; jitter amount=30 seed=8").model(), rock);
}

TEST(Deform, JitterDrawsTheNumbersThatTheStandardFixes) {
  // The C++ standard gives the 10,000th number of mt19937_64 from the seed 5489.
  const Mesh hills = Scripted("add.plane segments=99; jitter amount=1 seed=5489 axis=y").model();
  EXPECT_NEAR(hills.dots[9999].y, 9981545732273789042.0 / 0x1p63 - 1, 1e-15);
  EXPECT_EQ(bounds(hills).size().x, 400);
}

TEST(Building, ALiveMirrorGivesWhatBothHalvesWould) {
  for (const std::string tool : {"taper", "bend toward=z", "array by=0,500,0", "solidify",
                                 "bevel segments=3", "twist", "bend", "array"}) {
    Scripted live("add.cube; mirror live=yes");
    const bool stays = live.run(tool).empty();
    EXPECT_EQ(stays, tool != "twist" && tool != "bend" && tool != "array") << tool;
    EXPECT_EQ(live.scene().objects[0].mirror.has_value(), stays) << tool;
    const Mesh plain = Scripted("add.cube; mirror; " + tool).model();
    EXPECT_TRUE(is_solid(live.model())) << tool;
    EXPECT_NEAR(volume(live.model()) / volume(plain), 1, 0.01) << tool;
  }
  EXPECT_TRUE(is_solid(Scripted("add.icosphere; mirror live=yes; jitter").model()));

  Scene handle = path_through({{0, 300, 0}, {200, 300, 0}, {200, 0, 0}});
  handle.objects[0].mirror = Mirror();
  EXPECT_TRUE(is_solid(Scripted("sweep", handle).model(), 1000 * regular_area(20, 8)));
}

TEST(Building, NewDotsFollowShapeKeys) {
  for (const char* tool : {"array", "sweep", "solidify", "bevel segments=4"}) {
    Scene scene = scene_of(manual_cube());
    scene.objects[0].mesh.edit_shapes() = {std::vector<Vec3>(8, Vec3(1, 2, 3))};
    const Mesh mesh = Scripted(fmt::format("select.all; {}", tool), scene).model();
    ASSERT_GT(mesh.dot_count(), 8) << tool;
    EXPECT_THAT(mesh.shapes().at(0).to_vector(), testing::Each(Vec3(1, 2, 3))) << tool;
  }
}

}  // namespace
}  // namespace ved::test
