#include "ved/ops/tidy.hpp"

#include <random>

#include "ops/solids.hpp"
#include "ved/geometry/polygon.hpp"
#include "ved/ops/parts.hpp"
#include "ved/ops/select.hpp"
#include "ved/ops/shapes.hpp"
#include "ved/ops/splitting.hpp"
#include "ved/ops/transform.hpp"

namespace ved::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

/// Each polygon with dots of its own.
Mesh soup_of(const Mesh& mesh) {
  Mesh soup;
  for (const PolygonId id : mesh.polygon_ids()) ops::append(soup, ops::extract(mesh, {}, {id}));
  return soup;
}

Mesh two_sided(Mesh mesh) {
  ops::make_two_sided(mesh, ops::all_polygons(mesh));
  return mesh;
}

bool is_all_two_sided(const Mesh& mesh) {
  return two_sided(mesh).polygon_count() == mesh.polygon_count();
}

TEST(FirstCorners, AConcavePolygonThenStartsTheRightWayAlsoWhenFlipped) {
  Mesh mesh = test::concave_polygon();
  const auto first_normal = [&] {
    return unit_normal({mesh.dots.span(), mesh.corners.span().first(3)});
  };
  ASSERT_EQ(first_normal(), Vec3(0, 0, -1));
  ops::choose_first_corners(mesh, ops::all_polygons(mesh));
  EXPECT_EQ(first_normal(), Vec3(0, 0, 1));
  EXPECT_EQ(area_vector({mesh, PolygonId(0)}), Vec3(0, 0, 3));
  ops::flip(mesh, ops::all_polygons(mesh));
  EXPECT_EQ(first_normal(), Vec3(0, 0, -1));

  Mesh cube = test::manual_cube();
  ops::choose_first_corners(cube, ops::all_polygons(cube));
  EXPECT_TRUE(cube == test::manual_cube());
}

TEST(Weld, MendsAJitteredSoup) {
  Mesh soup = soup_of(torus(12, 8));
  std::mt19937 random(3);
  std::uniform_real_distribution<double> jitter(-0.5, 0.5);
  for (Vec3& dot : soup.dots.edit()) dot += Vec3{jitter(random), jitter(random), jitter(random)};
  ops::weld(soup, ops::all_dots(soup), 2);
  EXPECT_EQ(soup.dot_count(), 96);
  EXPECT_TRUE(is_solid(soup));
}

TEST(Weld, LeavesNoTwoCornerFacesButKeepsLines) {
  Mesh cube = manual_cube();
  ops::add_polygon(cube, dots({0, 6}), {});
  const ops::Renumbering numbers = ops::weld(cube, dots({0, 4}), 400);
  ops::weld(cube, numbers(dots({3, 7})), 400);
  EXPECT_EQ(cube.dot_count(), 6);
  ASSERT_EQ(cube.polygon_count(), 6);
  EXPECT_EQ(cube.polygon(PolygonId(5)).size(), 2);
  EXPECT_TRUE(is_solid(ops::extract(cube, {}, ops::faces_among(cube, ops::all_polygons(cube))),
                       cube_volume / 2));
}

TEST(Weld, DropsARepeatedFaceButNotABackSide) {
  Mesh sheets = soup_of(two_sided(grid(1, 1)));
  ops::append(sheets, grid(1, 1));
  ops::weld(sheets, ops::all_dots(sheets), 0);
  EXPECT_EQ(sheets, two_sided(grid(1, 1)));
}

TEST(Orient, TurnsEveryClosedShellOutward) {
  Mesh solids = torus(10, 6);
  ops::append(solids, box(Vec3(1000), Vec3(1010)));
  const Mesh right = solids;
  ops::flip(solids, ids_where<PolygonId>(66, [](PolygonId id) { return id % 3 != 0 || id >= 60; }));
  ops::flip(solids, ops::misoriented(solids, ops::all_polygons(solids)));
  EXPECT_EQ(solids, right);
}

TEST(Orient, AnOpenSheetFollowsItsMajorityAndTwoSidedFacesStay) {
  Mesh sheet = grid(3, 1);
  ops::flip(sheet, {PolygonId(0)});
  EXPECT_EQ(ops::misoriented(sheet, ops::all_polygons(sheet)), ops::Polygons{PolygonId(0)});
  sheet = two_sided(sheet);
  EXPECT_THAT(ops::misoriented(sheet, ops::all_polygons(sheet)), IsEmpty());
}

TEST(Triangulate, KeepsAreaColorsAndBackSides) {
  Mesh shape = two_sided(concave_polygon());
  ops::set_color(shape, {PolygonId(1)}, 7);
  EXPECT_EQ(ops::triangulate(shape, {PolygonId(0)}).size(), 8);
  EXPECT_EQ(area(shape), 6);
  EXPECT_TRUE(is_all_two_sided(shape));
  for (const PolygonId id : ops::facing(shape, {0, 0, -1}, 1)) EXPECT_EQ(shape.styles[id].color, 7);
}

TEST(MergeCoplanar, UndoesSubdivisionAndTriangulation) {
  Mesh cube = manual_cube();
  ops::triangulate(cube, ops::subdivide(cube, ops::all_polygons(cube), {2}));
  ops::merge_coplanar(cube, ops::all_polygons(cube));
  EXPECT_EQ(cube.polygon_count(), 6);
  EXPECT_EQ(cube.dot_count(), 8);
  EXPECT_TRUE(is_solid(cube, cube_volume));
}

TEST(MergeCoplanar, StaysConvexAndWithinColors) {
  Mesh sheet = grid(5, 5);
  ops::set_color(sheet, {PolygonId(12)}, 2);
  sheet = two_sided(sheet);
  ops::merge_coplanar(sheet, ops::all_polygons(sheet));
  EXPECT_EQ(sheet.polygon_count(), 2 * 5);
  EXPECT_EQ(area(sheet), 2 * 250000);
  EXPECT_EQ(findings_of(sheet), "");
  EXPECT_TRUE(is_all_two_sided(sheet));
}

TEST(MergeCoplanar, LeavesACurveAlone) {
  Mesh cylinder = ops::make_cylinder({200, 400, 1000});
  EXPECT_EQ(ops::merge_coplanar(cylinder, ops::all_polygons(cylinder)).size(), 1002);
}

TEST(Dissolve, UndoesALoopCut) {
  Mesh cube = manual_cube();
  ops::dissolve(cube, ops::loop_cut(cube, {edge(0, 1)}, {}));
  EXPECT_EQ(cube.dot_count(), 8);
  EXPECT_EQ(cube.polygon_count(), 6);
  EXPECT_TRUE(is_solid(cube, cube_volume));
}

TEST(Dissolve, ADotTakesItsEdgesAlong) {
  Mesh sheet = grid(2, 2);
  EXPECT_EQ(ops::dissolve(sheet, dots({4})).size(), 1);
  EXPECT_EQ(sheet.dot_count(), 4);
  EXPECT_EQ(area(sheet), 40000);
}

TEST(Dissolve, RefusesARingOfFaces) {
  Mesh sheet = grid(3, 3);
  const auto ring = ids_where<PolygonId>(9, [](PolygonId id) { return id != 4; });
  EXPECT_THAT(error_of([&] { ops::dissolve(sheet, ring); }), HasSubstr("hole"));
  EXPECT_EQ(sheet, grid(3, 3));
}

/// Cubes of 6, 4 and 2 within each other. Each faces outward unless its letter is 'i'.
Mesh nested_cubes(std::string_view facings) {
  Mesh all;
  double half = 3;
  for (const char facing : facings) {
    Mesh cube = box(Vec3(-half), Vec3(half));
    if (facing == 'i') ops::flip(cube, ops::all_polygons(cube));
    ops::append(all, cube);
    --half;
  }
  return all;
}

TEST(Orient, KeepsCavitiesAndInnerParts) {
  for (const auto& [facings, expected] : {std::pair("oi", 216 - 64),
                                          {"io", 216 - 64},
                                          {"oo", 216 + 64},
                                          {"ii", 216 + 64},
                                          {"oio", 216 - 64 + 8},
                                          {"oii", 216 - 64 + 8}}) {
    Mesh mesh = nested_cubes(facings);
    ops::flip(mesh, ops::misoriented(mesh, ops::all_polygons(mesh)));
    EXPECT_TRUE(is_solid(mesh, expected)) << facings;
  }
  EXPECT_EQ(findings_of(nested_cubes("oi")), "");
}

TEST(Orient, AShellInARingsHoleIsNoCavity) {
  Mesh mesh = torus(12, 8);
  Mesh cube = box(Vec3(-10), Vec3(10));
  ops::flip(cube, ops::all_polygons(cube));
  ops::append(mesh, cube);
  EXPECT_EQ(ops::misoriented(mesh, ops::all_polygons(mesh)).size(), 6);
}

}  // namespace
}  // namespace ved::test
