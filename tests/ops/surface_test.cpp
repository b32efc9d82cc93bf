#include "ops/solids.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/ops/mirror.hpp"
#include "ved/ops/modeling.hpp"
#include "ved/ops/parts.hpp"
#include "ved/ops/select.hpp"
#include "ved/ops/shapes.hpp"
#include "ved/ops/transform.hpp"

namespace ved::test {
namespace {

using testing::HasSubstr;

Mesh stacked(Mesh lower, Mesh upper, const Mat3& turn) {
  ops::transform(upper, ops::all_dots(upper), {.matrix = turn, .offset = {0, 600, 0}});
  ops::append(lower, upper);
  return lower;
}

TEST(Bridge, TwoBoxesWithoutATwistHoweverTheyAreNumbered) {
  for (const double degrees : {0.0, 90.0, 180.0, 270.0}) {
    const Mesh boxes = stacked(manual_cube(), manual_cube(), rotation_xyz({0, degrees, 0}));
    const ops::Polygons facing{top_face, PolygonId(6 + bottom_face)};
    Mesh by_faces = boxes;
    EXPECT_EQ(ops::bridge(by_faces, facing).size(), 4);
    EXPECT_TRUE(is_solid(by_faces, 160000.0 * 1000));
    Mesh by_rims = boxes;
    ops::erase_polygons(by_rims, facing, ops::Orphans::keep);
    ops::bridge(by_rims, ops::open_edges(by_rims));
    EXPECT_TRUE(is_solid(by_rims, 160000.0 * 1000));
  }
}

TEST(Bridge, RimsOfDifferentLengths) {
  Mesh both = stacked(manual_cube(), ops::make_cylinder({200, 400, 12}), Mat3(1));
  EXPECT_EQ(ops::bridge(both, ops::Polygons{top_face, PolygonId(6 + 13)}).size(), 12);
  EXPECT_TRUE(is_solid(both));
  EXPECT_GT(volume(both), cube_volume + 48e6 + 120000.0 * 200);
  EXPECT_LT(volume(both), cube_volume + 48e6 + 160000.0 * 200);
}

TEST(Bridge, OppositeInsetsMakeATunnel) {
  Mesh cube = manual_cube();
  ops::bridge(cube, ops::inset(cube, {top_face, bottom_face}, 100, ops::Grouping::together));
  EXPECT_TRUE(is_solid(cube, cube_volume - 40000.0 * 400));
  EXPECT_EQ(euler_number(cube), 0);
}

TEST(Bridge, LoneFacesStayAsCaps) {
  for (const double degrees : {0.0, 180.0}) {
    Mesh squares =
        stacked(ops::make_plane(100, 1), ops::make_plane(100, 1), rotation_xyz({degrees, 0, 0}));
    ops::bridge(squares, ops::all_polygons(squares));
    EXPECT_TRUE(is_solid(squares, 6e6));
  }
}

TEST(Bridge, TwoRowsOfEdgesCloseAGap) {
  Mesh sheet = grid(3, 2);
  ops::erase_polygons(sheet, {PolygonId(1), PolygonId(4)}, ops::Orphans::keep);
  ops::bridge(sheet, ops::Edges{edge(1, 5), edge(2, 6), edge(5, 9), edge(6, 10)});
  EXPECT_EQ(area(sheet), 60000);
  EXPECT_EQ(findings_of(sheet), "open-edge");
}

TEST(Bridge, SaysWhyNot) {
  Mesh cube = manual_cube();
  EXPECT_THAT(error_of([&] {
                ops::bridge(cube, ops::Polygons{front_face, top_face});
              }),
              HasSubstr("two separate"));
  EXPECT_THAT(error_of([&] { ops::bridge(cube, ops::Edges{edge(0, 1)}); }),
              HasSubstr("both sides"));
}

TEST(FillHoles, RestoresHolesThatTouchAtTheirCorners) {
  const Mesh whole = torus(8, 6);
  Mesh checkered = whole;
  const auto black = [](PolygonId id) { return (id / 6 + id % 6) % 2 == 0; };
  ops::erase_polygons(checkered, ids_where<PolygonId>(48, black), ops::Orphans::keep);
  EXPECT_EQ(ops::fill_holes(checkered, ops::all_dots(checkered)).size(), 24);
  EXPECT_TRUE(is_solid(checkered, volume(whole)));
}

TEST(FillHoles, TakesOnlyThoseAtTheDotsAndTheirColor) {
  Mesh tube = manual_cube();
  ops::erase_polygons(tube, {top_face, bottom_face}, ops::Orphans::keep);
  ops::set_color(tube, {left_face, front_face}, 3);
  ASSERT_EQ(ops::fill_holes(tube, dots({0})).size(), 1);
  EXPECT_EQ(tube.styles[4].color, 3);
  EXPECT_EQ(ops::facing(tube, {0, 1, 0}, 0).size(), 1);
}

TEST(FillHoles, SewsUpACrackWithoutALid) {
  Mesh cracked = mesh_of({{0, 0, 0}, {6, 0, 0}, {0, 6, 0}, {0, 0, 6}, {3, 0, 0}},
                         {{0, 2, 1}, {0, 3, 2}, {1, 2, 3}, {0, 4, 1, 3}});
  EXPECT_THAT(ops::fill_holes(cracked, ops::all_dots(cracked)), testing::IsEmpty());
  EXPECT_TRUE(is_solid(cracked, 36));
}

Mesh lathed(std::vector<Vec3> places, const std::vector<std::vector<int>>& polygons,
            const ops::Lathe& how = {}) {
  Mesh mesh = mesh_of(std::move(places), polygons);
  ops::lathe(mesh, all_edges(mesh), how);
  return mesh;
}

// Twelve segments sweep 3 r^2 where a circle has pi r^2.
TEST(Lathe, FacesOutwardHoweverTheOutlineWasDrawn) {
  for (const double x : {10.0, -10.0}) {
    for (const double y : {20.0, -20.0}) {
      const std::vector<Vec3> corners{{0, 0, 0}, {x, 0, 0}, {x, y, 0}, {0, y, 0}};
      const Mesh from_lines = lathed(corners, {{0, 1}, {2, 1}, {2, 3}});
      EXPECT_TRUE(is_solid(from_lines, 6000));
      EXPECT_EQ(from_lines.dot_count(), 26);
      EXPECT_TRUE(is_solid(lathed(corners, {{0, 1, 2, 3}}), 6000));
      EXPECT_TRUE(is_solid(lathed({{x, 0, 0}, {x, y, 0}}, {{0, 1}}), 6000));
    }
  }
}

TEST(Lathe, APolygonOffTheAxisMakesARing) {
  const Mesh ring = lathed({{10, 0, 0}, {20, 0, 0}, {20, 5, 0}, {10, 5, 0}}, {{0, 1, 2, 3}});
  EXPECT_TRUE(is_solid(ring, 3 * (400 - 100) * 5));
  EXPECT_EQ(euler_number(ring), 0);
}

TEST(Lathe, PartOfATurnIsClosedToo) {
  const ops::Lathe quarter{.segments = 3, .degrees = 90};
  EXPECT_TRUE(is_solid(lathed({{10, 0, 0}, {10, 20, 0}}, {{0, 1}}, quarter), 1500));
  EXPECT_TRUE(is_solid(lathed({{0, 0, 0}, {10, 0, 0}, {0, 30, 0}}, {{0, 1, 2}}, quarter), 750));
}

TEST(Lathe, SaysWhyNot) {
  EXPECT_THAT(error_of([] {
                lathed({{-5, 0, 0}, {10, 20, 0}}, {{0, 1}});
              }),
              HasSubstr("crosses the y axis"));
  EXPECT_THAT(error_of([] {
                lathed({{0, 0, 0}, {0, 20, 0}}, {{0, 1}});
              }),
              HasSubstr("on the axis"));
  EXPECT_THAT(error_of([] {
                lathed({{1, 0, 0}, {2, 0, 0}, {2, 0, 1}}, {{0, 1, 2}});
              }),
              HasSubstr("flat"));
}

TEST(Mirror, KeepsOneHalfAndKnowsWhereItsImageIs) {
  Object object{.mesh = box({-100, 0, 0}, {300, 10, 10}), .mirror = Mirror{}};
  ops::keep_half(object.mesh, {}, ops::larger_half(object.mesh, {}));
  const Mesh whole = baked_mesh(object);
  EXPECT_TRUE(is_solid(whole, 60000));
  const ops::Renumbering images = ops::numbers_in_whole(object.mesh, {}).images;
  for (const DotId dot : object.mesh.dot_ids()) {
    EXPECT_EQ(whole.dots[images.dots[dot]], Mirror().reflect(object.mesh.dots[dot]));
  }
  for (const PolygonId id : object.mesh.polygon_ids()) {
    EXPECT_EQ(ops::dots_of(whole, images(ops::Polygons{id})),
              images(ops::dots_of(object.mesh, ops::Polygons{id})));
  }
}

}  // namespace
}  // namespace ved::test
