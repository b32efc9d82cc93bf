#include "ved/ops/bsp.hpp"

#include <gmock/gmock.h>

#include <random>

#include "support/sandbox.hpp"
#include "support/shapes.hpp"
#include "ved/model/measure.hpp"
#include "ved/model/mesh_builder.hpp"
#include "ved/ops/bsp_pieces.hpp"

namespace ved::ops {
namespace {

/// Checks that all polygons of a subtree lie on one side of a plane.
void expect_subtree_beside(const BspTree& tree, BspNodeId id, const Plane& plane) {
  if (!id.valid()) return;
  const BspNode& node = tree.nodes[id];
  for (std::size_t i = 0; i < node.polygon_count; ++i) {
    EXPECT_GT(heights_above(plane, {tree.mesh, PolygonId(node.first_polygon + i)}).low, -1e-5);
  }
  expect_subtree_beside(tree, node.front, plane);
  expect_subtree_beside(tree, node.back, plane);
}

TEST(Bsp, AStarFallsIntoFewConvexPiecesThatCoverIt) {
  constexpr int points = 200;
  MeshBuilder star;
  for (int i = 0; i < 2 * points; ++i)
    star.corners.push_back(
        star.add_dot({cos_sin(180.0 * i / points) * (i % 2 == 0 ? 3.0 : 4.0), 0}));
  const Pieces pieces = convex_pieces({star.dots, star.corners});
  // Hertel and Mehlhorn's bound is two for each inward corner, and one more.
  EXPECT_LE(pieces.size(), 2 * points + 1);
  double covered = 0;
  for (const std::vector<DotId>& piece : pieces) {
    EXPECT_TRUE(is_convex({star.dots, piece}));
    covered += std::abs(area_vector({star.dots, piece}).z);
  }
  EXPECT_NEAR(covered, points * 3 * 4 * cos_sin(180.0 / points).y, 1e-9);
}

TEST(Bsp, AConvexObjectNeedsNoSplit) {
  const BspTree tree = build_bsp(test::manual_cube());
  EXPECT_EQ(tree.splits, 0U);
  EXPECT_EQ(tree.nodes.size(), 6U);
}

TEST(Bsp, AvoidsAPlaneThatCuts) {
  // The wall's plane would cut the floor below it, but the floor's leaves the wall whole.
  const Mesh mesh = test::mesh_of(
      {{0, 1, 0}, {1, 1, 0}, {0, 2, 0}, {0, 0, -1}, {0, 0, 1}, {1, 0, 0}}, {{0, 1, 2}, {3, 4, 5}});
  EXPECT_EQ(build_bsp(mesh).splits, 0U);
}

TEST(Bsp, PartsATorusAlongItsEdges) {
  // Planes through its axis cut nothing, and leave convex slices.
  EXPECT_EQ(build_bsp(test::torus(16, 8)).splits, 0U);
}

TEST(Bsp, PartsRandomPolygonsAndKeepsTheirArea) {
  std::mt19937 random(7);
  MeshBuilder soup;
  for (int corners = 0; corners < 40; ++corners) {
    for (int i = 0; i < std::min(3, 1 + corners % 8); ++i) {
      Vec3 dot;
      for (int axis = 0; axis < 3; ++axis) dot[axis] = static_cast<double>(random() % 100);
      soup.corners.push_back(soup.add_dot(dot));
    }
    soup.close_polygon({});
  }
  soup.append(test::concave_polygon());
  soup.append(test::warped_quad());
  const Mesh mesh = soup.finish();

  const BspTree tree = build_bsp(mesh);
  validate(tree.mesh);
  EXPECT_GT(tree.splits, 0U);
  EXPECT_NEAR(area(tree.mesh), area(mesh), 1e-6);
  EXPECT_NEAR(area(build_bsp(mesh, {.slack = 2}).mesh), area(mesh), 1);
  EXPECT_EQ(far_to_near(tree, {1, 2, 3}).size(), tree.mesh.polygon_count());
  for (const BspNode& node : tree.nodes) {
    expect_subtree_beside(tree, node.front, node.plane);
    expect_subtree_beside(tree, node.back, {node.plane.point, -node.plane.normal});
  }
}

TEST(Bsp, RefusesTooManyPolygons) {
  EXPECT_THAT(test::error_of([] { build_bsp(test::torus(201, 100)); }),
              testing::HasSubstr("20,000"));
}

TEST(ConvexPieces, CoverRandomStarsExactly) {
  std::mt19937 random(3);
  for (int count = 4; count < 40; ++count) {
    MeshBuilder star;
    for (int i = 0; i < count; ++i) {
      star.corners.push_back(
          star.add_dot({cos_sin(360.0 * i / count) * (10.0 + random() % 90), 0}));
    }
    const Outline outline(star.dots, star.corners);
    double covered = 0;
    for (const std::vector<DotId>& piece : convex_pieces(outline)) {
      EXPECT_TRUE(is_convex({star.dots, piece}));
      covered += std::abs(area_vector({star.dots, piece}).z);
    }
    EXPECT_NEAR(covered, area_vector(outline).z, 1e-6);
  }
}

}  // namespace
}  // namespace ved::ops
