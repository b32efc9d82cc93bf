#include <numbers>
#include <random>

#include "ops/solids.hpp"
#include "ved/ops/modeling.hpp"
#include "ved/ops/parts.hpp"
#include "ved/ops/select.hpp"
#include "ved/ops/shapes.hpp"
#include "ved/ops/splitting.hpp"
#include "ved/ops/tidy.hpp"

namespace ved::test {
namespace {

using testing::HasSubstr;

Mesh beveled(Mesh mesh, const ops::Edges& edges, double amount, int segments = 1) {
  ops::bevel(mesh, ops::sorted(edges), {amount, segments});
  return mesh;
}

TEST(Bevel, EveryEdgeOfACube) {
  const Mesh cube = beveled(manual_cube(), all_edges(manual_cube()), 50);
  EXPECT_EQ(cube.dot_count(), 24);
  EXPECT_EQ(cube.polygon_count(), 26);
  EXPECT_TRUE(is_solid(cube, 176e6 / 3));
  EXPECT_EQ(findings_of(cube), "");
}

TEST(Bevel, OneEdgeTakesOffAWedge) {
  const Mesh cube = beveled(manual_cube(), {edge(4, 7)}, 50);
  EXPECT_EQ(cube.polygon_count(), 7);
  EXPECT_TRUE(is_solid(cube, cube_volume - 1250 * 400));
}

TEST(Bevel, TheRimOfAFaceLeavesAFrustum) {
  const Mesh cube = beveled(manual_cube(), {edge(0, 4), edge(4, 7), edge(7, 3), edge(3, 0)}, 50);
  EXPECT_EQ(cube.polygon_count(), 10);
  EXPECT_TRUE(is_solid(cube, 160000.0 * 350 + 50.0 / 3 * (160000 + 120000 + 90000)));
}

TEST(Bevel, AConcaveEdgeAddsAWedge) {
  EXPECT_TRUE(is_solid(beveled(l_prism(), {edge(1, 7)}, 20), 3e6 + 200 * 100));
}

TEST(Bevel, AnEdgeThatEndsInAConcaveCorner) {
  const Mesh solid = beveled(l_prism(), {edge(6, 7)}, 20);
  EXPECT_TRUE(is_solid(solid, 3e6 - 200 * 100));
  EXPECT_EQ(findings_of(solid), "concave");
}

TEST(Bevel, ALoopThroughDotsWithFourEdges) {
  Mesh ring = torus(12, 4);
  const Mesh result = beveled(ring, ops::edge_loops(ring, {edge(0, 4)}), 10);
  EXPECT_EQ(result.polygon_count(), 48 + 12);
  EXPECT_TRUE(is_solid(result));
  EXPECT_EQ(findings_of(result), "");
}

TEST(Bevel, DotsAreCutOff) {
  Mesh cube = manual_cube();
  EXPECT_EQ(ops::bevel(cube, ops::all_dots(cube), 60).size(), 8);
  EXPECT_TRUE(is_solid(cube, cube_volume - 8 * 36000));
  Mesh ball = ops::make_icosphere(100, 0);
  ops::bevel(ball, ops::all_dots(ball), 30);
  EXPECT_EQ(ball.dot_count(), 60);
  EXPECT_EQ(findings_of(ball), "");
}

TEST(Bevel, KeepsAFlatSheetFlatAndWhole) {
  const Mesh sheet = beveled(grid(3, 3), all_edges(grid(3, 3)), 10);
  EXPECT_NEAR(area(sheet), 90000, 1e-6);
  EXPECT_EQ(findings_of(sheet), "open-edge");
}

TEST(Bevel, AnEdgeThatEndsOnAFlatLeavesNoSliver) {
  const Mesh sheet = beveled(grid(3, 2), {edge(5, 6)}, 10);
  EXPECT_EQ(sheet.polygon_count(), 7);
  EXPECT_EQ(findings_of(sheet), "open-edge");
}

TEST(Bevel, AnySetOfEdgesLeavesASolid) {
  Mesh fine = manual_cube();
  ops::subdivide(fine, {top_face, front_face}, {});
  std::mt19937 random(1);
  for (const Mesh& solid :
       {manual_cube(), l_prism(), fine, torus(6, 4), ops::make_diamond(500), ops::make_cone({}),
        ops::make_cylinder({200, 400, 32}), ops::make_icosphere(300, 1)}) {
    for (int round = 0; round < 40; ++round) {
      ops::Edges edges = all_edges(solid);
      std::shuffle(edges.begin(), edges.end(), random);
      edges.resize(1 + random() % edges.size());
      const Mesh result = beveled(solid, edges, 1, round % 2 == 0 ? 1 : 2 + round % 3);
      ASSERT_TRUE(is_solid(result)) << solid.dot_count() << " dots, round " << round;
      EXPECT_EQ(euler_number(result), euler_number(solid));
      EXPECT_NEAR(volume(result) / volume(solid), 1, 0.005);
    }
  }
}

/// What rounding takes from a square corner: all but a sector of `segments` triangles.
double rounded_off(double radius, int segments) {
  return radius * radius * (1 - segments * std::sin(std::numbers::pi / 2 / segments) / 2);
}

TEST(Bevel, SegmentsRoundAnEdge) {
  for (const int segments : {2, 3, 8}) {
    const Mesh cube = beveled(manual_cube(), {edge(4, 7)}, 50, segments);
    EXPECT_EQ(cube.polygon_count(), 6 + segments);
    EXPECT_TRUE(is_solid(cube, cube_volume - 400 * rounded_off(50, segments)));
    EXPECT_TRUE(is_solid(beveled(l_prism(), {edge(1, 7)}, 20, segments),
                         3e6 + 100 * rounded_off(20, segments)));
  }
}

TEST(Bevel, ARoundedCubeKeepsItsDistanceFromASmallerOne) {
  for (const int segments : {2, 3, 4, 7}) {
    const Mesh cube = beveled(manual_cube(), all_edges(manual_cube()), 50, segments);
    EXPECT_TRUE(is_solid(cube));
    EXPECT_EQ(findings_of(cube), "");
    for (const Vec3& dot : cube.dots)
      EXPECT_NEAR(glm::distance(dot, glm::clamp(dot, -150.0, 150.0)), 50, 1e-9);
  }
}

TEST(Bevel, RoundedStripsMeetInAMiter) {
  const Mesh cube = beveled(manual_cube(), {edge(0, 4), edge(4, 7), edge(7, 3), edge(3, 0)}, 50, 4);
  EXPECT_EQ(cube.polygon_count(), 6 + 4 * 4);
  EXPECT_TRUE(is_solid(cube));
  EXPECT_EQ(findings_of(cube), "");
}

TEST(Bevel, FlatSeamsChangeNothing) {
  Mesh triangles = manual_cube();
  ops::triangulate(triangles, ops::all_polygons(triangles));
  const Mesh cube = beveled(triangles, all_edges(triangles), 50);
  EXPECT_EQ(cube.dot_count(), 24);
  EXPECT_EQ(cube.polygon_count(), 12 + 12 + 8);
  EXPECT_TRUE(is_solid(cube, 176e6 / 3));
  for (const Edge one : all_edges(manual_cube()))
    EXPECT_TRUE(is_solid(beveled(triangles, {one}, 50), cube_volume - 1250 * 400));
}

TEST(Bevel, ATwoSidedFinFollowsItsEdge) {
  Mesh finned = manual_cube();
  ops::extrude(finned, ops::Edges{edge(4, 7)}, {100});
  ops::make_two_sided(finned, {PolygonId(6)});
  for (const int segments : {1, 2}) {
    const Mesh result = beveled(finned, all_edges(finned), 50, segments);
    const Mesh plain = beveled(manual_cube(), all_edges(manual_cube()), 50, segments);
    EXPECT_EQ(result.polygon_count(), plain.polygon_count() + 2);
    EXPECT_NEAR(volume(result), volume(plain), 1e-3);
    EXPECT_EQ(findings_of(result), "");
    // The fin is 300 wide at its root, which lies on the strip, and 400 at its tip.
    const double gap = segments == 1 ? 50 / std::numbers::sqrt2 : 50 * (std::numbers::sqrt2 - 1);
    EXPECT_NEAR(area(result) - area(plain), 2 * 350 * (100 + gap), 1e-6);
  }
}

TEST(Bevel, AFoldInATwoSidedSheetStaysTwoSided) {
  Mesh sheet = ops::extract(manual_cube(), {}, {front_face, top_face});
  ops::make_two_sided(sheet, ops::all_polygons(sheet));
  const Mesh result = beveled(sheet, all_edges(sheet), 50);
  EXPECT_EQ(result.polygon_count(), 6);
  EXPECT_NEAR(area(result), 2 * 400 * (700 + 50 * std::numbers::sqrt2), 1e-6);
  EXPECT_EQ(findings_of(result), "");
}

TEST(Bevel, SaysWhyNot) {
  EXPECT_THAT(error_of([] { beveled(grid(1, 1), {edge(0, 1)}, 1); }), HasSubstr("both sides"));
  Mesh finned = manual_cube();
  ops::extrude(finned, ops::Edges{edge(4, 7)}, {50});
  EXPECT_THAT(error_of([&] { beveled(finned, {edge(4, 7)}, 1); }),
              HasSubstr("more than two faces"));
}

}  // namespace
}  // namespace ved::test
