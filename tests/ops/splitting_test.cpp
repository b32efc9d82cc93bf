#include "ved/ops/splitting.hpp"

#include <random>

#include "ops/solids.hpp"
#include "ved/ops/modeling.hpp"
#include "ved/ops/parts.hpp"

namespace ved::test {
namespace {

using testing::HasSubstr;

Mesh u_prism() {
  return prism(
      {{0, 0}, {300, 0}, {300, 200}, {200, 200}, {200, 100}, {100, 100}, {100, 200}, {0, 200}},
      100);
}

ops::Edges cut_all(Mesh& mesh, const Vec3& point, const Vec3& normal) {
  return ops::cut(mesh, ops::all_polygons(mesh), {point, glm::normalize(normal)});
}

TEST(Cut, ACubeThroughItsFacesEdgesOrCorners) {
  for (const auto& [normal, rim] :
       {std::pair{Vec3(1, 0, 0), 4}, {Vec3(1, 1, 0), 4}, {Vec3(1, 1, 1), 6}}) {
    Mesh cube = manual_cube();
    EXPECT_EQ(cut_all(cube, Vec3(0), normal).size(), rim);
    EXPECT_TRUE(is_solid(cube, cube_volume));
  }
}

TEST(Cut, AConcaveFaceFallsIntoThree) {
  for (const double y : {150.0, 100.0}) {
    Mesh solid = u_prism();
    cut_all(solid, {0, y, 0}, {0, 1, 0});
    EXPECT_TRUE(is_solid(solid, 5e6));
    EXPECT_EQ(solid.polygon_count(), y == 150 ? 18 : 16);
    EXPECT_DOUBLE_EQ(area(solid), area(u_prism()));
  }
}

TEST(Cut, OneFaceLeavesNoCrack) {
  Mesh cube = manual_cube();
  ops::cut(cube, {top_face}, {Vec3(0), {1, 0, 0}});
  EXPECT_EQ(cube.polygon_count(), 7);
  EXPECT_TRUE(is_solid(cube, cube_volume));
}

TEST(Cut, ASaddleHasNoPieceOnBothSides) {
  Mesh saddle = mesh_of({{0, 0, 1}, {9, 0, -1}, {9, 9, 1}, {0, 9, -1}}, {{0, 1, 2, 3}});
  ops::erase_behind(saddle, {Vec3(0), {0, 0, 1}});
  EXPECT_EQ(saddle.polygon_count(), 2);
  EXPECT_EQ(bounds(saddle).min.z, 0);
}

TEST(Cut, TheTwoSidesOfAnyPlaneAddUp) {
  std::mt19937 random(2);
  const auto step = [&] { return static_cast<double>(random() % 5); };
  for (int round = 0; round < 200; ++round) {
    const Plane plane{Vec3{step(), step(), step()} * 50.0,
                      glm::normalize(Vec3{step() - 2, step() + 1, step() - 2})};
    Mesh both = u_prism();
    cut_all(both, plane.point, plane.normal);
    ASSERT_TRUE(is_solid(both, 5e6)) << round;
    EXPECT_NEAR(area(both), area(u_prism()), 1e-6);
    double sum = 0;
    for (const double side : {1.0, -1.0}) {
      Mesh half = u_prism();
      ops::erase_behind(half, {plane.point, plane.normal * side});
      ops::fill_holes(half, ops::all_dots(half));
      sum += volume(half);
    }
    EXPECT_NEAR(sum, 5e6, 1e-3) << round;
  }
}

TEST(Connect, SplitsOnlyWhereTheWayStaysInside) {
  Mesh shape = concave_polygon();
  EXPECT_THAT(error_of([&] { ops::connect(shape, dots({0, 2})); }), HasSubstr("outside the face"));
  EXPECT_EQ(ops::connect(shape, dots({1, 4})), ops::Edges{edge(1, 4)});
  EXPECT_EQ(area(shape), 3);
  EXPECT_EQ(findings_of(shape), "open-edge");
}

TEST(LoopCut, SlidesOneWayAllRound) {
  Mesh cube = manual_cube();
  const ops::Edges loop = ops::loop_cut(cube, {edge(0, 1)}, {.slide = 0.5});
  ASSERT_EQ(loop.size(), 4);
  for (const DotId dot : ops::dots_of(cube, loop)) EXPECT_EQ(cube.dots[dot].y, -100);
  EXPECT_TRUE(is_solid(cube, cube_volume));
}

TEST(LoopCut, RingsThatCrossMakeAGrid) {
  Mesh cube = manual_cube();
  ops::loop_cut(cube, all_edges(cube), {.cuts = 3});
  EXPECT_EQ(cube.polygon_count(), 6 * 16);
  EXPECT_TRUE(is_solid(cube, cube_volume));
  EXPECT_DOUBLE_EQ(area(cube), 6 * 160000);
}

TEST(LoopCut, EndsInOtherFacesWithoutACrack) {
  Mesh solid = l_prism();
  ops::loop_cut(solid, {edge(4, 5)}, {});
  EXPECT_TRUE(is_solid(solid, 3e6));
}

TEST(Subdivide, OneFaceLeavesNoCrack) {
  for (const bool smooth : {false, true}) {
    Mesh cube = manual_cube();
    EXPECT_EQ(ops::subdivide(cube, {top_face}, {2, smooth}).size(), 16);
    EXPECT_TRUE(is_solid(cube, cube_volume));
  }
}

TEST(Subdivide, ConcaveFacesDoNotOverlap) {
  Mesh solid = u_prism();
  ops::subdivide(solid, ops::all_polygons(solid), {});
  EXPECT_TRUE(is_solid(solid, 5e6));
  EXPECT_NEAR(area(solid), area(u_prism()), 1e-6);
}

// Catmull and Clark's rules take a cube's corners to 5/9, and the middles of its edges to 3/4.
TEST(Subdivide, SmoothsACube) {
  Mesh cube = box(Vec3(-36), Vec3(36));
  ops::subdivide(cube, ops::all_polygons(cube), {.smooth = true});
  EXPECT_EQ(cube.dot_count(), 26);
  EXPECT_THAT(cube.dots.to_vector(),
              testing::IsSupersetOf({Vec3(20), Vec3(27, 27, 0), Vec3(36, 0, 0)}));
  EXPECT_TRUE(is_solid(cube));
}

TEST(Subdivide, RefusesTooManyLevelsAtOnce) {
  Mesh cube = manual_cube();
  EXPECT_THAT(error_of([&] { ops::subdivide(cube, ops::all_polygons(cube), {12}); }),
              HasSubstr("100,663,296 polygons"));
}

TEST(Splitting, KeepsFacesTwoSided) {
  Mesh sheet = grid(2, 2);
  ops::make_two_sided(sheet, ops::all_polygons(sheet));
  ops::loop_cut(sheet, {edge(0, 1), edge(0, 3)}, {});
  ops::cut(sheet, {PolygonId(3)}, {{130, 0, 0}, {1, 0, 0}});
  ops::subdivide(sheet, {PolygonId(0)}, {.smooth = true});
  EXPECT_NEAR(area(sheet), 2 * 40000, 1e-6);
  EXPECT_THAT(ops::make_two_sided(sheet, ops::all_polygons(sheet)), testing::IsEmpty());
}

}  // namespace
}  // namespace ved::test
