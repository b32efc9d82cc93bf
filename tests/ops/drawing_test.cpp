#include "ved/ops/surface_drawing.hpp"

#include "ops/random_solids.hpp"
#include "ops/solids.hpp"
#include "ved/geometry/polygon.hpp"
#include "ved/ops/modeling.hpp"

namespace ved::test {
namespace {

std::vector<Vec3> rectangle(const Vec2& min, const Vec2& max, double z) {
  return {{min, z}, {max.x, min.y, z}, {max, z}, {min.x, max.y, z}};
}

double area_among(const Mesh& mesh, const ops::Polygons& polygons) {
  return area(ops::extract(mesh, {}, polygons));
}

double length_of(const Mesh& mesh, const ops::Edges& edges) {
  double sum = 0;
  for (const Edge edge : edges) sum += glm::distance(mesh.dots[edge.a], mesh.dots[edge.b]);
  return sum;
}

/// A wall of 400 by 300 by 20 whose front is at z = 0, upright or sloping.
class DrawnWall : public testing::TestWithParam<double> {
 protected:
  DrawnWall() {
    ops::set_color(wall, ops::all_polygons(wall), 1);
    ops::transform(wall, ops::all_dots(wall), turn);
  }

  ops::Polygons draw(const Vec2& min, const Vec2& max) {
    std::vector<Vec3> outline = rectangle(min, max, 0);
    for (Vec3& point : outline)
      point = turn(point) + GetParam() * 1e-6 * (dice.shares() - 0.5) * noise;
    return ops::imprint(wall, outline);
  }

  static constexpr double full = 400 * 300 * 20;
  ops::Transform turn{.matrix = rotation_xyz(GetParam() * Vec3(17, 31, 47))};
  Mesh wall = box({0, 0, -20}, {400, 300, 0});
  SolidDice dice{1, false};
  double noise = 0;
};

INSTANTIATE_TEST_SUITE_P(Slopes, DrawnWall, testing::Values(0.0, 1.0));

TEST_P(DrawnWall, AnOutlineSplitsItsFace) {
  noise = 1;
  const ops::Polygons window = draw({100, 100}, {200, 200});
  EXPECT_EQ(window.size(), 1);
  EXPECT_NEAR(area_among(wall, window), 1e4, 1e-3);
  EXPECT_EQ(wall.polygon_count(), 8);
  EXPECT_EQ(draw({120, 120}, {180, 180}).size(), 1);
  EXPECT_EQ(wall.polygon_count(), 10);
  EXPECT_NEAR(area_among(wall, draw({50, 150}, {300, 250})), 25e3, 1e-3);
  EXPECT_TRUE(is_solid(wall, full));
}

TEST_P(DrawnWall, AnOutlineOnAnEdgeGivesTheNeighborItsDots) {
  noise = 1;
  EXPECT_EQ(draw({100, 0}, {200, 200}).size(), 1);
  EXPECT_EQ(draw({300, 200}, {400, 300}).size(), 1);
  EXPECT_EQ(wall.polygon_count(), 8);
  EXPECT_EQ(wall.dot_count(), 15);
  EXPECT_NEAR(area_among(wall, draw({-50, 250}, {50, 350})), 2500, 1e-3);
  EXPECT_TRUE(is_solid(wall, full));
}

TEST_P(DrawnWall, AnOutlineOffTheFacesChangesNothing) {
  const Mesh before = wall;
  EXPECT_TRUE(draw({400, 0}, {500, 100}).empty());
  EXPECT_TRUE(ops::imprint(wall, rectangle({1, 1}, {9, 9}, 500)).empty());
  EXPECT_EQ(wall, before);
}

TEST_P(DrawnWall, PushingToTheFarSideMakesAHole) {
  for (const double depth : {20, 50}) {
    const double left = 5 * depth;
    EXPECT_EQ(ops::extrude(wall, draw({left, 100}, {left + 100, 200}), {.distance = -depth}).size(),
              4);
  }
  EXPECT_TRUE(is_solid(wall, full - 2 * 2e5));
  EXPECT_EQ(euler_number(wall), -2);
  EXPECT_LE(wall.polygon_count(), 18);
}

TEST_P(DrawnWall, PushingAlongASideLeavesNoWallThere) {
  noise = 1;
  const ops::Polygons door = ops::extrude(wall, draw({100, 0}, {200, 200}), {.distance = -5});
  EXPECT_NEAR(area_among(wall, door), 2e4, 1e-3);
  EXPECT_EQ(wall.polygon_count(), 10);
  EXPECT_TRUE(is_solid(wall, full - 1e5));
}

/// A dozen corners, clockwise if the radius is negative.
std::vector<Vec3> dodecagon(const Vec2& middle, double radius) {
  std::vector<Vec3> outline;
  outline.reserve(12);
  for (int i = 0; i < 12; ++i)
    outline.emplace_back(middle + cos_sin(30.0 * i) * Vec2(std::abs(radius), radius), 0);
  return outline;
}

TEST_P(DrawnWall, ManyCirclesEachGetTheirOwnPart) {
  for (int i = 0; i < 108; ++i) {
    // This visits the cells of a grid out of order.
    const int cell = i * 41 % 108;
    const glm::ivec2 place(cell % 12, cell / 12);
    std::vector<Vec3> outline =
        dodecagon(Vec2(place) * 32.0 + 15.0 + Vec2(dice.shares()) * 12.0, i % 2 == 0 ? 8 : -8);
    for (Vec3& point : outline) point = turn(point);
    const ops::Polygons circle = ops::imprint(wall, outline);
    ASSERT_EQ(circle.size(), 1) << i;
    EXPECT_NEAR(area_among(wall, circle), 3 * 8 * 8, 1e-6) << i;
  }
  EXPECT_TRUE(is_solid(wall, full));
  EXPECT_NEAR(area(wall), 2 * (400 * 300 + 700 * 20), 1e-4);
  EXPECT_LE(wall.polygon_count(), 6 + 2 * 108);
}

TEST(Drawing, ManyHolesGoThroughBothSides) {
  for (const int sides : {1, 2}) {
    Mesh sheet = grid(1, 1);
    if (sides == 2) ops::make_two_sided(sheet, ops::all_polygons(sheet));
    for (int i = 0; i < 100; ++i) {
      const glm::ivec2 place(i % 10, i / 10);
      ASSERT_TRUE(ops::punch_hole(sheet, dodecagon(Vec2(place) * 10.0 + 5.0, 2))) << i;
    }
    EXPECT_NEAR(area(sheet), sides * (1e4 - 100 * 3 * 2 * 2), 1e-6);
    EXPECT_EQ(findings_of(sheet), sides == 2 ? "concave" : "concave open-edge");
  }
}

TEST(Drawing, AnOutlineInALonePolygonMakesAHole) {
  Mesh letter = grid(1, 1);
  ops::make_two_sided(letter, ops::all_polygons(letter));
  EXPECT_FALSE(ops::punch_hole(letter, rectangle({50, 50}, {150, 70}, 0)));
  EXPECT_TRUE(ops::punch_hole(letter, rectangle({20, 20}, {80, 80}, 0)));
  EXPECT_EQ(letter.polygon_count(), 4);
  EXPECT_NEAR(area(letter), 2 * 6400, 1e-9);
  EXPECT_EQ(findings_of(letter), "concave");
  Mesh cube = manual_cube();
  EXPECT_FALSE(ops::punch_hole(cube, rectangle({20, 20}, {80, 80}, 200)));
}

Mesh sticker(const Vec2& min, const Vec2& max, double z) {
  return mesh_of(rectangle(min, max, z), {{0, 1, 2, 3}}, 9);
}

TEST(Decal, LiesAcrossACreaseOnTheNearSideOnly) {
  Mesh cube = manual_cube();
  ops::transform(cube, ops::all_dots(cube), {.matrix = rotation_xyz({0, 45, 0})});
  const ops::Polygons painted = ops::inlay(cube, sticker({-50, -20}, {50, 20}, 500));
  EXPECT_EQ(painted.size(), 2);
  EXPECT_NEAR(area_among(cube, painted), 4000 * std::sqrt(2), 1e-6);
  EXPECT_EQ(std::ranges::count(cube.styles, Style{9}), 2);
  EXPECT_EQ(cube.polygon_count(), 8);
  EXPECT_TRUE(is_solid(cube, cube_volume));
}

TEST(Decal, StopsAtTheFirstSurface) {
  Mesh both = manual_cube();
  ops::append(both, box({0, -100, 250}, {100, 100, 300}));
  const ops::Polygons painted = ops::inlay(both, sticker({-50, -20}, {30, 20}, 500));
  EXPECT_EQ(painted.size(), 2);
  EXPECT_NEAR(area_among(both, painted), 80 * 40, 1e-6);
  EXPECT_TRUE(is_solid(both, cube_volume + 1e6));
}

TEST(Decal, LeavesAWarpedFaceWholeIfItCoversIt) {
  Mesh quad = warped_quad();
  ops::inlay(quad, sticker({-1, -1}, {2, 2}, 5));
  EXPECT_EQ(quad.corners, warped_quad().corners);
  EXPECT_THAT(quad.styles, testing::ElementsAre(Style{9}));
}

TEST(Decal, KeepsRandomSolidsClosed) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    Mesh solid = SolidDice(seed, seed % 2 == 0).roll();
    const double before = volume(solid);
    const Vec2 middle(bounds(solid).center());
    ops::inlay(solid, sticker(middle - Vec2(300, 25), middle + Vec2(300, 25), 900));
    EXPECT_TRUE(is_solid(solid, before)) << seed;
  }
}

TEST(Knife, CutsFromEdgeToEdgeAroundACorner) {
  Mesh cube = manual_cube();
  const std::vector<Vec3> points{{-200, 0, 200}, {200, 0, 200}, {200, 0, -200}};
  const ops::Edges cut = ops::knife(cube, points, {});
  EXPECT_EQ(cut.size(), 2);
  EXPECT_EQ(length_of(cube, cut), 800);
  EXPECT_EQ(cube.polygon_count(), 8);
  EXPECT_TRUE(is_solid(cube, cube_volume));
}

TEST(Knife, MayStartAndEndWithinFaces) {
  Mesh cube = manual_cube();
  const std::vector<Vec3> points{{0, 0, 200}, {200, 0, 0}};
  const ops::Edges cut = ops::knife(cube, points, {});
  EXPECT_NEAR(length_of(cube, cut), 400, 1e-9);
  EXPECT_EQ(cube.polygon_count(), 8);
  EXPECT_TRUE(is_solid(cube, cube_volume));
}

TEST(Knife, LeavesHiddenFacesAlone) {
  Mesh both = manual_cube();
  ops::append(both, box({-50, -50, 250}, {50, 50, 300}));
  const std::vector<Vec3> points{{-200, 0, 200}, {200, 0, 200}};
  const ops::Edges cut = ops::knife(both, points, Vec3(0, 0, -1));
  EXPECT_EQ(cut.size(), 3);
  EXPECT_EQ(length_of(both, cut), 400);
  EXPECT_TRUE(is_solid(both, cube_volume + 5e5));
}

TEST(Knife, KeepsRandomSolidsClosed) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    SolidDice dice(seed, seed % 2 == 0);
    Mesh solid = dice.roll();
    const double before = volume(solid);
    const Vec3 middle = bounds(solid).center();
    const std::vector<Vec3> points{middle - Vec3(300, 0, 0), middle, middle + 50.0 * dice.steps(3),
                                   middle + Vec3(0, 300, 0)};
    EXPECT_FALSE(ops::knife(solid, points, Vec3(0, 0, -1)).empty());
    EXPECT_TRUE(is_solid(solid, before)) << seed;
  }
}

}  // namespace
}  // namespace ved::test
