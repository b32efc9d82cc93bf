#include <set>

#include "editor/edits/scripted.hpp"
#include "ved/base/portable_math.hpp"
#include "ved/geometry/polygon.hpp"
#include "ved/model/mesh_builder.hpp"
#include "ved/ops/check.hpp"
#include "ved/ops/look_change.hpp"

namespace ved::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

std::set<std::array<double, 3>> dot_places(const Mesh& mesh, const Vec3& scale = Vec3(1)) {
  std::set<std::array<double, 3>> places;
  for (const Vec3& dot : mesh.dots)
    places.insert({dot.x * scale.x, dot.y * scale.y, dot.z * scale.z});
  return places;
}

void expect_flat_and_sound(const Mesh& mesh) {
  for (const ops::Finding& finding : ops::check(mesh)) {
    EXPECT_NE(finding.severity, ops::Severity::error) << finding.message;
    EXPECT_NE(finding.kind, ops::FindingKind::warped) << finding.message;
  }
}

TEST(Reduce, OnePolygonFewerLeavesLetteringAsItWas) {
  Scripted user("add.text text=GO");
  const Mesh before = user.model();
  user.run(fmt::format("decimate polygons={}", before.polygon_count() - 1));
  const Mesh after = user.model();
  EXPECT_EQ(after.polygon_count(), before.polygon_count() - 1);
  EXPECT_NEAR(volume(after) / volume(before), 1, 0.01);
  const auto old = dot_places(before);
  EXPECT_LE(std::ranges::count_if(dot_places(after), [&](auto& at) { return !old.contains(at); }),
            8);
  EXPECT_TRUE(is_closed(after));
  expect_flat_and_sound(after);
}

TEST(Reduce, ACylinderLosesSidesAndKeepsItsCaps) {
  const Mesh prism =
      Scripted("add.cylinder radius=100 height=300 segments=24; decimate polygons=12").model();
  ASSERT_EQ(prism.polygon_count(), 12);
  EXPECT_EQ(prism.dot_count(), 20);
  EXPECT_NEAR(volume(prism) / (std::numbers::pi * 100 * 100 * 300), 1, 0.04);
  expect_flat_and_sound(prism);
}

TEST(Reduce, ASymmetricModelStaysSymmetricAndClosed) {
  const Mesh ball = Scripted("add.sphere segments=16 rings=10; decimate polygons=50").model();
  EXPECT_LE(ball.polygon_count(), 50);
  EXPECT_EQ(dot_places(ball), dot_places(ball, {-1, 1, 1}));
  EXPECT_TRUE(is_solid(ball));
  expect_flat_and_sound(ball);
}

TEST(Reduce, ConvexOnlyMakesNoConcavePolygon) {
  const Mesh letter = Scripted("add.text text=S; decimate polygons=24 convex=yes").model();
  EXPECT_LE(letter.polygon_count(), 24);
  for (const PolygonId id : letter.polygon_ids()) EXPECT_TRUE(is_convex({letter, id}));
}

TEST(Reduce, ABlockyModelStaysBlocky) {
  Scripted user("add.cube size=400");
  for (const char* at : {"200,170,170", "-130,200,-170", "170,-110,200"})
    user.run(fmt::format("cursor at={}; add.cube size=100; select.objects ids=1,0; union", at));
  const std::size_t budget = user.model().polygon_count() * 3 / 4;
  user.run(fmt::format("select.none; decimate polygons={}", budget));
  const Mesh blocks = user.model();
  EXPECT_LE(blocks.polygon_count(), budget);
  for (const PolygonId id : blocks.polygon_ids()) {
    const Vec3 normal = glm::abs(unit_normal({blocks, id}));
    EXPECT_NEAR(normal.x + normal.y + normal.z, 1, 1e-6);
  }
  EXPECT_TRUE(is_closed(blocks));
}

TEST(Reduce, NoFaceOfATerrainPointsDown) {
  constexpr int side = 14;
  MeshBuilder ground;
  for (int i = 0; i < side * side; ++i) {
    const int row = i / side;
    ground.add_dot(
        {30 * (i % side), 120 * portable::sin(i % side * 0.9 + row * row * 0.1), 30 * row});
    if (i % side == 0 || row == 0) continue;
    ground.add_polygon({DotId(i), DotId(i - side), DotId(i - 1)}, {});
    ground.add_polygon({DotId(i - 1), DotId(i - side), DotId(i - side - 1)}, {});
  }
  const Mesh hills = Scripted("decimate polygons=60", scene_of(ground.finish())).model();
  for (const PolygonId id : hills.polygon_ids()) EXPECT_GT(unit_normal({hills, id}).y, 0);
}

TEST(Reduce, MarksShiftTheBudget) {
  const auto polygons_of_the_first = [](const char* level) {
    const Scripted user(
        fmt::format("add.sphere segments=12 rings=8; importance level={}; cursor at=0,0,700; "
                    "add.sphere segments=12 rings=8; select.none; decimate polygons=70",
                    level));
    return user.scene().objects[0].mesh.polygon_count();
  };
  EXPECT_GT(polygons_of_the_first("high"), 45);
  EXPECT_LT(polygons_of_the_first("low"), 25);
}

TEST(Reduce, NamesWhatItRemovesAndSaysHowFarTheLookChanged) {
  Scripted user("add.cube; add.cube size=100; object.rename name=core; select.none");
  const Notes notes = user.run("decimate polygons=6");
  EXPECT_THAT(notes, Contains(HasSubstr("removed all of 'core'")));
  EXPECT_THAT(notes, Contains(HasSubstr("the look changed by 0.0%")));
}

TEST(Reduce, AHiddenObjectLeavesTheBudgetToTheShownOne) {
  const Scripted user(
      "add.sphere segments=14 rings=8; add.sphere radius=280 segments=24 rings=20; object.hide; "
      "fit-target name=gba");
  EXPECT_EQ(user.scene().objects[0].mesh.polygon_count(), 14 * 8);
}

TEST(LookChange, IsTheErrorOfAnOutlineWhereAModelIsMissing) {
  const Scene cube = Scripted("add.cube").scene();
  EXPECT_EQ(ops::look_change(cube, cube), 0);
  EXPECT_NEAR(ops::look_change(cube, Scene()), 0.3, 1e-6);
}

}  // namespace
}  // namespace ved::test
