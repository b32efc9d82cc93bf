#include <map>

#include "editor/edits/scripted.hpp"
#include "ops/random_cuts.hpp"
#include "ved/base/text.hpp"
#include "ved/geometry/polygon.hpp"
#include "ved/ops/check.hpp"
#include "ved/ops/mending.hpp"
#include "ved/ops/transform.hpp"

namespace ved::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string errors_of(const Scene& scene) {
  std::string errors;
  for (const Object& object : scene.objects) {
    for (const ops::Finding& finding : ops::check(object)) {
      if (finding.severity == ops::Severity::error) errors += finding.message + "\n";
    }
  }
  return errors;
}

bool succeeds(Scripted& user, const std::string& commands) {
  try {
    user.run(commands);
    return true;
  } catch (const Error&) {
    return false;
  }
}

std::string random_selection(SolidDice& dice, const Mesh& mesh) {
  const auto below = [&](std::size_t count) { return dice.below(static_cast<int>(count)); };
  const PolygonId face(below(mesh.polygon_count()));
  const auto corners = mesh.polygon(face);
  const DotId corner = corners[below(corners.size())];
  const Vec3 direction = dice.shares() - 0.5;
  switch (dice.below(6)) {
    case 0:
      return fmt::format("select.polygons ids={},{}", face.value, below(mesh.polygon_count()));
    case 1:
      return fmt::format("select.facing direction={} angle=50", to_text(direction));
    case 2:
      return fmt::format("select.edges ids={}-{}", corners[0].value, corners[1].value);
    case 3:
      return fmt::format("select.dots ids={},{}", corners[0].value, corner.value);
    case 4:
      return fmt::format("select.polygons ids={}; select.mode to=edges", face.value);
    default:
      return "select.mode to=polygons; select.all";
  }
}

TEST(NoNewErrors, FromAnyModelingToolOnCutShapes) {
  const std::vector<std::string> tools{
      "extrude distance=50",
      "extrude distance=-50",
      "extrude each=yes",
      "extrude direction=0,1,0",
      "inset",
      "inset each=yes",
      "bevel",
      "bevel segments=3",
      "bevel corners=yes",
      "solidify",
      "bridge",
      "connect",
      "cut normal=1,2,3",
      "loop-cut cuts=2",
      "subdivide",
      "subdivide smooth=yes",
      "dissolve",
      "collapse",
      "triangulate",
      "sweep radius=5",
      "lathe center=-300,0,0 angle=90 segments=3",
      "weld distance=30",
      "merge-polygons",
      "decimate",
      "erase",
      "mirror axis=z at=17",
      "two-sided",
      "first-corners",
      "orient",
      "separate",
      "knife points=-90,-70,900/110,90,900/30,-80,900 look=0,0,-1",
      "add.sphere radius=90 segments=6 rings=4; select.objects ids=1,0; subtract",
      "add.sphere radius=90 segments=6 rings=4; select.objects ids=1,0; union",
      "fill-holes"};
  std::map<std::string, int> successes;
  for (unsigned seed = 0; seed < 400; ++seed) {
    SolidDice dice(seed, seed % 2 == 0);
    Scripted user("", scene_of(random_cut(dice)));
    if (seed % 5 == 0) user.run("select.all; move by=-40,0,0; mirror live=yes");
    if (!errors_of(user.scene()).empty()) continue;
    for (int step = 0; step < 3 && !user.scene().objects.empty(); ++step) {
      const Mesh mesh = user.scene().objects[0].mesh;
      if (mesh.polygon_count() == 0 || mesh.polygon_count() > 500) break;
      const std::string& tool = tools[dice.below(static_cast<int>(tools.size()))];
      const std::string selection = tool == "fill-holes"
                                        ? fmt::format("select.facing direction={} angle=50; erase",
                                                      to_text(dice.shares() - 0.5))
                                        : random_selection(dice, mesh);
      if (!succeeds(user, selection)) continue;
      // Erasing one of three faces on an edge can leave two that disagree.
      if (!errors_of(user.scene()).empty()) break;
      successes[tool] += static_cast<int>(succeeds(user, tool));
      ASSERT_EQ(errors_of(user.scene()), "") << seed << ": " << selection << "; " << tool;
    }
  }
  for (const std::string& tool : tools) EXPECT_GE(successes[tool], 3) << tool;
}

TEST(NoNewErrors, AWallAlongTheExtrusionIsLeftOut) {
  const Mesh mesh =
      Scripted("add.cube; select.facing direction=0,1,0; extrude direction=1,0,0").model();
  EXPECT_EQ(errors_of(scene_of(mesh)), "");
  EXPECT_TRUE(is_closed(mesh));
  EXPECT_NEAR(volume(mesh), cube_volume, 1e-3);
}

TEST(NoNewErrors, AnExtrusionByNothingWaitsForAMove) {
  const Scripted user(
      "add.cube; select.facing direction=0,1,0; extrude distance=0; move by=0,50,0");
  EXPECT_EQ(user.model().polygon_count(), 10);
  EXPECT_TRUE(is_solid(user.model(), 400 * 400 * 450));
}

TEST(NoNewErrors, AnExtrusionUsesUpASmallFaceInAValley) {
  // An L whose inner corner is filled in by 5. Its two inner walls and the filling are extruded.
  const Mesh l =
      prism({{200, 100}, {105, 100}, {100, 105}, {100, 200}, {0, 200}, {0, 0}, {200, 0}}, 100);
  Scripted user("select.polygons ids=2,3,4", scene_of(l));
  EXPECT_THAT(user.run("extrude distance=30"), testing::IsEmpty());
  EXPECT_TRUE(is_solid(user.model(), 100 * (200 * 200 - 70 * 70)));
}

TEST(NoNewErrors, ALoopCutEndsAtAQuadThatItWouldLeave) {
  const Mesh dart = prism({{0, 0}, {100, 190}, {200, 0}, {100, 200}}, 50);
  const Scripted user("select.edges ids=0-1; loop-cut", scene_of(dart));
  EXPECT_TRUE(is_solid(user.model(), volume(dart)));
}

TEST(NoNewErrors, WeldingASlitLeavesItsHoleOpen) {
  const Mesh keyhole = mesh_of({{0, 0, 0},
                                {90, 0, 0},
                                {90, 90, 0},
                                {0, 90, 0},
                                {0, 1, 0},
                                {30, 31, 0},
                                {30, 60, 0},
                                {60, 60, 0},
                                {60, 30, 0},
                                {30, 30, 0}},
                               {{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}});
  const Scripted user("weld distance=2", scene_of(keyhole));
  EXPECT_EQ(errors_of(user.scene()), "");
  EXPECT_NEAR(area(user.model()), 90 * 90 - 30 * 30, 20);
}

TEST(NoNewErrors, AFaceThatDisagreesIsDetachedAndKeepsItsSide) {
  Mesh mesh = manual_cube();
  ops::flip(mesh, {top_face});
  const Vec3 normal = unit_normal({mesh, top_face});
  ops::detach_new_misfits(mesh, manual_cube());
  EXPECT_EQ(errors_of(scene_of(mesh)), "");
  EXPECT_EQ(mesh.dot_count(), 12);
  EXPECT_EQ(unit_normal({mesh, top_face}), normal);
}

TEST(NoNewErrors, AFoldIsRefused) {
  // The inner corner of the L would pass through its lower side.
  const Mesh hook = mesh_of({{0, 0, 0},
                             {300, 0, 0},
                             {300, 100, 0},
                             {100, 100, 0},
                             {100, 300, 0},
                             {0, 300, 0},
                             {400, -500, 0}},
                            {{0, 1, 2, 3, 4, 5}});
  Scripted user("select.dots ids=3,6", scene_of(hook));
  EXPECT_THAT(user.refusal("collapse"), HasSubstr("fold a face over itself"));
}

TEST(NoNewErrors, ABevelLeavesANonManifoldEdgeSharp) {
  Scripted user("select.edges ids=4-7; extrude; select.mode to=edges; select.all",
                scene_of(manual_cube()));
  EXPECT_THAT(user.run("bevel amount=50"), ElementsAre(HasSubstr("2 dots stayed sharp")));
  EXPECT_EQ(errors_of(user.scene()), "");
  EXPECT_THAT(user.model().dots.to_vector(), testing::Contains(Vec3(150, -200, 150)));
}

}  // namespace
}  // namespace ved::test
