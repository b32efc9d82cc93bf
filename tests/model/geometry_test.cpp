#include <gtest/gtest.h>

#include "support/sandbox.hpp"
#include "support/shapes.hpp"
#include "ved/geometry/polygon.hpp"
#include "ved/model/adjacency.hpp"
#include "ved/model/selection.hpp"

namespace ved {

TEST(Rotation, QuarterTurnsAreExactAndRightHanded) {
  EXPECT_EQ(rotation_xyz({90, 0, 0}) * Vec3(0, 1, 0), Vec3(0, 0, 1));
  EXPECT_EQ(rotation_xyz({0, 90, 0}) * Vec3(0, 0, 1), Vec3(1, 0, 0));
  EXPECT_EQ(rotation_xyz({0, 0, -270}) * Vec3(1, 0, 0), Vec3(0, 1, 0));
  EXPECT_EQ(rotation_xyz({90, 90, 0}) * Vec3(0, 1, 0), Vec3(1, 0, 0));
}

TEST(Polygon, AConcaveOneHasNewellsNormal) {
  const Mesh mesh = test::concave_polygon();
  EXPECT_EQ(area_vector({mesh, PolygonId(0)}), Vec3(0, 0, 3));
  EXPECT_FALSE(is_convex({mesh, PolygonId(0)}));
}

TEST(Polygon, AStarIsNotConvexButStraightCornersAre) {
  std::vector<Vec3> ring(5);
  for (int i = 0; i < 5; ++i) ring[i] = {cos_sin(72.0 * i), 0};
  const Mesh five = test::mesh_of(ring, {{0, 1, 2, 3, 4}, {0, 2, 4, 1, 3}, {0, 1, 1, 2, 3}});
  EXPECT_TRUE(is_convex({five, PolygonId(0)}));
  EXPECT_FALSE(is_convex({five, PolygonId(1)}));
  EXPECT_TRUE(is_convex({five, PolygonId(2)}));
  const Mesh straight = test::mesh_of({{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {0, 2, 0}}, {{0, 1, 2, 3}});
  EXPECT_TRUE(is_convex({straight, PolygonId(0)}));
}

TEST(Polygon, OnlyAWarpedOneFolds) {
  EXPECT_GT(warp({test::warped_quad(), PolygonId(0)}), fold_tolerance);
  EXPECT_EQ(warp({test::concave_polygon(), PolygonId(0)}), 0);
}

TEST(EdgeTable, ACubeHasTwelveEdgesOfTwoFaces) {
  const EdgeTable table(test::manual_cube());
  ASSERT_EQ(table.size(), 12U);
  for (const EdgeId id : table.ids()) {
    EXPECT_EQ(table.uses(id).size(), 2U);
    EXPECT_EQ(table.find(table[id]), id);
  }
  EXPECT_FALSE(table.find(Edge::between(DotId(0), DotId(6))).valid());
}

TEST(Selection, ConvertsDownToAllPartsAndUpToWhatIsWhollySelected) {
  const Scene scene = test::scene_of(test::manual_cube());
  const ObjectId cube(0);
  Selection selection;
  selection.set(cube, std::vector{PolygonId(1)});
  const std::vector front{DotId(4), DotId(5), DotId(6), DotId(7)};
  EXPECT_EQ(selected_dots(scene, selection, cube), front);
  EXPECT_EQ(selected_edges(scene, selection, cube).size(), 4U);

  selection.set(cube, std::vector{DotId(7), DotId(0), DotId(4), DotId(5), DotId(6)});
  EXPECT_EQ(selected_polygons(scene, selection, cube), std::vector{PolygonId(1)});
  EXPECT_EQ(selected_edges(scene, selection, cube).size(), 6U - 1);
}

TEST(Selection, AtAMirrorsSeamItsBoundsTakeInTheImage) {
  Scene scene = test::scene_of(test::box({0, 0, 0}, {1, 2, 3}));
  scene.objects[0].mirror = Mirror{};
  Selection selection;
  selection.set(ObjectId(0), std::vector{PolygonId(1)});
  EXPECT_EQ(selected_bounds(scene, selection).center(), Vec3(0, 1, 3));
  selection.set(ObjectId(0), std::vector{PolygonId(2)});
  EXPECT_EQ(selected_bounds(scene, selection).center(), Vec3(1, 1, 1.5));
}

TEST(Validate, NamesTheFault) {
  EXPECT_EQ(test::error_of([] {
              validate(test::mesh_of({{0, 0, 0}}, {{0, 3}}));
            }),
            "polygon 0 uses dot 3, but the object has 1 dot");
  EXPECT_TRUE(test::error_of([] {
                validate(test::mesh_of({{0, std::nan(""), 0}}, {}));
              }).starts_with("dot 0 is at 0,nan,0"));
}

TEST(Palette, IndicesWrapBothWays) {
  const Palette palette = default_palette();
  EXPECT_EQ(palette.wrap(200), 8U);
  EXPECT_EQ(palette.wrap(-1), 15U);
}

}  // namespace ved
