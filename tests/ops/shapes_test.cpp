#include "ved/ops/shapes.hpp"

#include "ops/solids.hpp"
#include "ved/ops/parts.hpp"
#include "ved/ops/select.hpp"
#include "ved/ops/transform.hpp"

namespace ved::test {
namespace {

using testing::HasSubstr;

// A regular dodecagon of radius r has area 3 r^2.
TEST(Shapes, HaveTheirVolumes) {
  EXPECT_TRUE(is_solid(ops::make_box(Vec3(400)), cube_volume));
  EXPECT_TRUE(is_solid(ops::make_pyramid(400, 300), 16e6));
  EXPECT_TRUE(is_solid(ops::make_cylinder({200, 400, 12}), 48e6));
  EXPECT_TRUE(is_solid(ops::make_cone({200, 400, 12}), 16e6));
  EXPECT_TRUE(is_solid(ops::make_sphere({300, 4, 2}), 4.0 / 3 * 27e6));
  EXPECT_TRUE(is_solid(ops::make_torus({280, 120, 12, 4}), 6.0 * 280 * 2 * 120 * 120));
  const double side = 100 / std::sin(0.4 * std::acos(-1));
  EXPECT_TRUE(
      is_solid(ops::make_icosphere(100, 0), 5 * (3 + std::sqrt(5)) / 12 * side * side * side));
}

TEST(Shapes, HaveNoFlaw) {
  for (const Mesh& mesh : {ops::make_diamond(500), ops::make_sphere({}), ops::make_torus({}),
                           ops::make_icosphere(200, 2)}) {
    EXPECT_TRUE(is_solid(mesh));
    EXPECT_EQ(findings_of(mesh), "");
  }
}

TEST(Shapes, TheDiamondIsTalons) {
  const Mesh gem = ops::make_diamond(500);
  EXPECT_EQ(gem.dot_count(), 19);
  EXPECT_EQ(gem.polygon_count(), 31);
}

TEST(Shapes, ThePlaneFacesUp) {
  const Mesh plane = ops::make_plane(300, 3);
  EXPECT_EQ(area(plane), 90000);
  EXPECT_EQ(ops::facing(plane, {0, 1, 0}, 0).size(), 9);
}

TEST(Shapes, RefuseWhatWouldNotFit) {
  EXPECT_THAT(error_of([] {
                ops::make_torus({280, 120, 1'000'000, 1'000'000});
              }),
              HasSubstr("limit"));
  EXPECT_THAT(error_of([] { ops::make_sphere({1, 1'000'000, 1'000'000}); }), HasSubstr("limit"));
  EXPECT_THAT(error_of([] { ops::make_icosphere(1, 12); }), HasSubstr("limit"));
}

TEST(Transform, ANegativeScaleKeepsFacesOutward) {
  Mesh cube = manual_cube();
  ops::transform(cube, ops::all_dots(cube), {ops::scaling({-2, 1, 1})});
  EXPECT_TRUE(is_solid(cube, 2 * cube_volume));
}

TEST(Transform, RefusesToLeaveTheLimitsAndChangesNothing) {
  Mesh cube = manual_cube();
  EXPECT_THAT(error_of([&] { ops::transform(cube, ops::all_dots(cube), {Mat3(1e11)}); }),
              HasSubstr("1e+12"));
  EXPECT_EQ(cube, manual_cube());
}

TEST(Transform, FlattensOntoTheFittedPlane) {
  Mesh quad = warped_quad();
  ops::flatten(quad, ops::all_dots(quad), ops::fitted_plane(quad, ops::all_dots(quad)));
  EXPECT_EQ(findings_of(quad), "open-edge");
  EXPECT_GT(area(quad), 1);
}

TEST(Parts, ErasingADotRemovesPolygonsLeftWithUnderThreeCorners) {
  Mesh pyramid = ops::make_pyramid(400, 400);
  ops::erase_dots(pyramid, dots({0}));
  EXPECT_EQ(pyramid.dot_count(), 4);
  EXPECT_EQ(pyramid.polygon_count(), 3);
  EXPECT_EQ(pyramid.corners.size(), 9);
}

TEST(Select, LoopsAndRingsGoRoundATorus) {
  const Mesh ring = torus(10, 6);
  EXPECT_EQ(ops::edge_loops(ring, {edge(0, 1)}).size(), 6);
  EXPECT_EQ(ops::edge_rings(ring, {edge(0, 1)}).size(), 10);
}

TEST(Select, ALoopFollowsACapOrABorder) {
  EXPECT_EQ(ops::edge_loops(ops::make_cylinder({}), {edge(0, 1)}).size(), 12);
  EXPECT_EQ(ops::edge_loops(grid(3, 2), {edge(0, 1)}).size(), 10);
  EXPECT_EQ(ops::edge_loops(grid(3, 2), {edge(4, 5)}).size(), 3);
  EXPECT_EQ(ops::edge_loops(manual_cube(), {edge(0, 1)}).size(), 1);
}

}  // namespace
}  // namespace ved::test
