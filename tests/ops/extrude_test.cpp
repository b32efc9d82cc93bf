#include "ops/solids.hpp"
#include "ved/ops/modeling.hpp"
#include "ved/ops/parts.hpp"
#include "ved/ops/shapes.hpp"

namespace ved::test {
namespace {

using ops::Grouping;
using testing::HasSubstr;

TEST(Extrude, TheTopOfACube) {
  Mesh cube = manual_cube();
  EXPECT_EQ(ops::extrude(cube, ops::Polygons{top_face}, {100}), ops::Polygons{top_face});
  EXPECT_TRUE(is_solid(cube, 80e6));
  ASSERT_EQ(cube.polygon_count(), 10);
  EXPECT_EQ(cube.styles[9].color, 5);
}

TEST(Extrude, MovesEachFaceOfARegionByTheDistance) {
  Mesh cube = manual_cube();
  ops::extrude(cube, ops::Polygons{front_face, top_face}, {100});
  EXPECT_TRUE(is_solid(cube, 400.0 * 500 * 500));
  cube = manual_cube();
  ops::extrude(cube, ops::all_polygons(cube), {100});
  EXPECT_TRUE(is_solid(cube, 600.0 * 600 * 600));
}

TEST(Extrude, EachFaceOnItsOwn) {
  Mesh cube = manual_cube();
  ops::extrude(cube, ops::all_polygons(cube), {.distance = 100, .grouping = Grouping::each});
  EXPECT_TRUE(is_solid(cube, cube_volume + 6 * 16e6));
}

TEST(Extrude, ASheetBecomesASolidEitherWay) {
  for (const double distance : {50.0, -50.0}) {
    Mesh sheet = grid(3, 3);
    ops::extrude(sheet, ops::all_polygons(sheet), {distance});
    EXPECT_TRUE(is_solid(sheet, 90000.0 * 50));
  }
}

TEST(Extrude, ATwoSidedFaceGrowsBothWays) {
  Mesh sheet = grid(2, 1);
  ops::make_two_sided(sheet, ops::all_polygons(sheet));
  ops::extrude(sheet, ops::all_polygons(sheet), {10});
  EXPECT_TRUE(is_solid(sheet, 20000.0 * 20));
}

TEST(Extrude, OpenEdgesContinueTheirFaces) {
  Mesh sheet = grid(1, 1);
  EXPECT_EQ(ops::extrude(sheet, all_edges(sheet), {10}).size(), 4);
  EXPECT_DOUBLE_EQ(area(sheet), 120 * 120);
  EXPECT_EQ(findings_of(sheet), "open-edge");
}

TEST(Extrude, ALoopOfLinesBecomesATubeThatFacesOutward) {
  Mesh loop =
      mesh_of({{0, 0, 0}, {0, 10, 0}, {10, 10, 0}, {10, 0, 0}}, {{0, 1}, {2, 1}, {2, 3}, {3, 0}});
  ops::extrude(loop, all_edges(loop), {5});
  ops::fill_holes(loop, ops::all_dots(loop));
  EXPECT_TRUE(is_solid(loop, 500));
}

TEST(Inset, GivesAnEvenBorderOnAnOblongAConcaveFaceAndATriangle) {
  const auto inner_area = [](Mesh mesh, double amount) {
    const double before = area(mesh);
    const ops::Polygons inner = ops::inset(mesh, {PolygonId(0)}, amount, Grouping::together);
    EXPECT_NEAR(area(mesh), before, 1e-6);
    return area(ops::extract(mesh, {}, inner));
  };
  EXPECT_DOUBLE_EQ(inner_area(box({0, 0, 0}, {5, 100, 400}), 10), 80 * 380);
  EXPECT_DOUBLE_EQ(inner_area(l_prism(), 10), 180 * 180 - 100 * 100);
  // The circle inside a 3-4-5 triangle has radius 1.
  EXPECT_NEAR(inner_area(prism({{0, 0}, {4, 0}, {0, 3}}, 1), 0.5), 1.5, 1e-12);
}

TEST(Inset, ARegionOverACreaseKeepsTheShape) {
  Mesh cube = manual_cube();
  const ops::Polygons inner = ops::inset(cube, {front_face, top_face}, 50, Grouping::together);
  EXPECT_TRUE(is_solid(cube, cube_volume));
  EXPECT_DOUBLE_EQ(area(ops::extract(cube, {}, inner)), 300 * 700);
}

TEST(Inset, AnExtrudedCapOfACylinder) {
  Mesh cylinder = ops::make_cylinder({200, 400, 12});
  ops::inset(cylinder, ops::extrude(cylinder, ops::Polygons{PolygonId(12)}, {100}), 30,
             Grouping::together);
  EXPECT_TRUE(is_solid(cylinder, 60e6));
}

TEST(Inset, SaysWhyNot) {
  const auto complaint = [](Mesh mesh, const ops::Polygons& faces, double amount) {
    const Mesh before = mesh;
    std::string message = error_of([&] { ops::inset(mesh, faces, amount, Grouping::together); });
    EXPECT_EQ(mesh, before);
    return message;
  };
  EXPECT_THAT(complaint(manual_cube(), ops::all_polygons(manual_cube()), 1), HasSubstr("no rim"));
  EXPECT_THAT(complaint(mesh_of({{0, 0, 0}, {1, 0, 0}, {2, 0, 0}}, {{0, 1, 2}}), {PolygonId(0)}, 1),
              HasSubstr("no area"));
}

}  // namespace
}  // namespace ved::test
