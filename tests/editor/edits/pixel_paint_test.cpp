#include <gmock/gmock.h>

#include <fstream>
#include <random>

#include "editor/edits/scripted.hpp"
#include "support/sandbox.hpp"
#include "ved/geometry/predicates.hpp"
#include "ved/io/image_file.hpp"
#include "ved/model/measure.hpp"
#include "ved/ops/painted_faces.hpp"
#include "ved/ops/parts.hpp"

namespace ved::test {
namespace {

/// From -100 to 100, so cells of 20 have their middles at odd tens.
constexpr const char* cube_to_paint = "add.cube size=200 at=0,0,0 color=1; select.none;";

double painted_area(const Mesh& mesh, ColorIndex color) {
  double sum = 0;
  for (const PolygonId id : mesh.polygon_ids()) {
    if (mesh.styles[id].color == color) sum += glm::length(area_vector({mesh, id}));
  }
  return sum;
}

Bounds painted_bounds(const Mesh& mesh, ColorIndex color) {
  Bounds box;
  for (const PolygonId id : mesh.polygon_ids()) {
    if (mesh.styles[id].color != color) continue;
    for (const DotId dot : mesh.polygon(id)) box.add(mesh.dots[dot]);
  }
  return box;
}

/// The polygon at a point of the surface.
PolygonId polygon_through(const Mesh& mesh, const Vec3& point) {
  for (const PolygonId id : mesh.polygon_ids()) {
    const Outline outline(mesh, id);
    const Vec3 normal = unit_normal(outline);
    if (std::abs(glm::dot(point - outline[0], normal)) < 1e-6 && encloses(outline, normal, point))
      return id;
  }
  fail("no polygon is at {}", brief_text(point));
}

ColorIndex color_through(const Mesh& mesh, const Vec3& point) {
  return mesh.styles[polygon_through(mesh, point)].color;
}

std::size_t whole_face_count(const Mesh& mesh) {
  return ops::whole_faces(mesh, ops::all_polygons(mesh)).size();
}

void select_face_at(Scripted& ved, const Vec3& point) {
  ved.run(fmt::format("select.polygons ids={}", polygon_through(ved.model(), point).value));
}

TEST(PixelPaint, ACellIsASquareAndLeavesTheSolidClosed) {
  Scripted ved(cube_to_paint);
  ved.run("paint.pixels points=13,25,100 index=4");
  const Mesh mesh = ved.model();
  EXPECT_EQ(painted_bounds(mesh, 4).min, Vec3(0, 20, 100));
  EXPECT_EQ(painted_bounds(mesh, 4).max, Vec3(20, 40, 100));
  EXPECT_EQ(mesh.polygon_count(), 5 + 1 + 2);  // A ring takes two simple polygons.
  EXPECT_EQ(mesh.dot_count(), 12);
  EXPECT_TRUE(is_solid(mesh, 8e6));
}

TEST(PixelPaint, CellsOfSeveralStrokesMerge) {
  Scripted ved(cube_to_paint);
  ved.run("paint.pixels points=10,10,100/30,10,100 index=4; paint.pixels points=50,10,100 index=4");
  EXPECT_EQ(ved.model().polygon_count(), 8);
  EXPECT_EQ(ved.model().dot_count(), 12);
  EXPECT_DOUBLE_EQ(painted_area(ved.model(), 4), 3 * 400);
}

class PaintedAtRandom : public testing::TestWithParam<Vec3> {};
INSTANTIATE_TEST_SUITE_P(Turns, PaintedAtRandom, testing::Values(Vec3(0), Vec3(17, 31, 47)));

TEST_P(PaintedAtRandom, ShowsEachCellsLastColorAndTheOldColorRestoresTheCube) {
  Scripted ved(cube_to_paint);
  ved.run("select.all; rotate by=" + to_text(GetParam()));
  const Mat3 turn = rotation_xyz(GetParam());
  std::mt19937 dice(7);
  std::map<std::array<int, 3>, ColorIndex> cells;
  const auto place = [&](const std::array<int, 3>& cell) {
    return turn * Vec3(cell[0], cell[1], cell[2]);
  };
  for (int stroke = 0; stroke < 30; ++stroke) {
    const auto color = static_cast<ColorIndex>(1 + dice() % 3);
    Points points;
    for (int i = 0; i < 6; ++i) {
      std::array<int, 3> cell{};
      for (int& along : cell) along = static_cast<int>(dice() % 5) * 40 - 80;
      cell[dice() % 3] = 100;
      cells[cell] = color;
      points.push_back(place(cell));
    }
    ved.run(fmt::format("paint.pixels cell=40 index={} points={}", color, value_text(points)));
    ASSERT_TRUE(is_solid(ved.model(), 8e6)) << stroke;
  }
  EXPECT_EQ(whole_face_count(ved.model()), 6);
  Points all;
  for (const auto& [cell, color] : cells) {
    // Beside the middle, where no seam can be.
    const Vec3 aside(cell[0] == 100 ? 0 : 3.1, cell[1] == 100 ? 0 : 2.3, cell[2] == 100 ? 0 : 1.7);
    EXPECT_EQ(color_through(ved.model(), place(cell) + turn * aside), color);
    all.push_back(place(cell));
  }
  for (const Vec3& point : all) ved.run("paint.pixels cell=40 index=1 points=" + to_text(point));
  EXPECT_EQ(ved.model().polygon_count(), 6);
  EXPECT_EQ(ved.model().corners.size(), 24);
  EXPECT_EQ(ved.model().dot_count(), 8);
  EXPECT_THAT(ved.model().styles, testing::Each(Style{1}));
}

TEST(PixelPaint, TheOutermostCellsReachTheEdge) {
  Scripted ved(cube_to_paint);
  ved.run("paint.pixels points=99,99,100 cell=32 index=4");  // Six cells leave 4 on each side.
  EXPECT_DOUBLE_EQ(painted_area(ved.model(), 4), 36 * 36);
}

TEST(PixelPaint, TrianglesOfOneSideShareItsGrid) {
  Scripted ved(cube_to_paint);
  ved.run("triangulate; paint.pixels points=10,10,100/-10,10,100 index=4");
  EXPECT_NEAR(painted_area(ved.model(), 4), 800, 1e-9);
  EXPECT_TRUE(is_solid(ved.model(), 8e6));
}

TEST(PixelPaint, ACellOnAFineSphereCoversManyFaces) {
  Scripted ved("add.sphere radius=200 at=0,0,0 segments=96 rings=48 color=1; select.none");
  const double before = volume(ved.model());
  ved.run("paint.pixels points=20,20,198 cell=40 index=4");
  const Bounds box = painted_bounds(ved.model(), 4);
  EXPECT_NEAR(glm::distance(Vec2(box.min), Vec2(0)), 0, 1e-6);
  EXPECT_NEAR(glm::distance(Vec2(box.max), Vec2(40)), 0, 1e-6);
  EXPECT_TRUE(is_solid(ved.model(), before));
}

TEST(PixelPaint, ALineIsOneCellThickAndGoesOverEdges) {
  Scripted ved(cube_to_paint);
  ved.run("paint.line points=-90,-90,100/90,-30,100 index=4");
  EXPECT_NEAR(painted_area(ved.model(), 4), 10 * 400, 1e-9);
  ved.run("paint.line points=10,50,100/100,50,10 index=5");
  EXPECT_NEAR(painted_area(ved.model(), 5), 10 * 400, 1e-9);
  EXPECT_TRUE(is_solid(ved.model(), 8e6));
}

TEST(PixelPaint, AFillStopsAtOtherColorsAndAtSharpEdges) {
  Scripted ved(cube_to_paint);
  ved.run("paint.line points=-90,10,100/90,10,100 index=4; paint.fill at=0,50,100 index=5");
  EXPECT_DOUBLE_EQ(painted_area(ved.model(), 5), 200 * 80);
  ved.run("paint.fill at=0,50,100 index=1; paint.fill at=0,10,100 index=1");
  EXPECT_EQ(ved.model().polygon_count(), 6);
  EXPECT_EQ(ved.model().dot_count(), 8);
}

TEST(PixelPaint, ColoringAPaintedFaceMakesItOnePolygon) {
  Scripted ved(cube_to_paint);
  ved.run("paint.pixels points=90,10,100/10,50,100 index=4");
  select_face_at(ved, {-50, -55, 100});
  ved.run("color index=7");
  EXPECT_EQ(ved.model().polygon_count(), 6);
  EXPECT_EQ(ved.selection().size(), 1);
}

TEST(PixelPaint, EitherHalfOfAMirrorPaintsBoth) {
  Scripted ved(cube_to_paint);
  ved.run("mirror live=yes; paint.pixels points=50,10,100/-10,-50,100 index=4");
  for (const Vec3 point : {Vec3(45, 9, 100), Vec3(-45, 9, 100), Vec3(9, -45, 100)})
    EXPECT_EQ(color_through(ved.model(), point), 4);
  EXPECT_TRUE(is_solid(ved.model(), 8e6));
}

TEST(PixelPaint, ATwoSidedFaceIsPaintedThroughAndRestored) {
  Scripted ved("add.plane size=200 at=0,0,0 color=1; two-sided; select.none");
  const std::size_t polygons = ved.model().polygon_count();
  ved.run("paint.pixels points=10,0,10/90,0,90 index=4");
  EXPECT_DOUBLE_EQ(painted_area(ved.model(), 4), 4 * 400);
  ved.run("paint.pixels points=10,0,10/90,0,90 index=1");
  EXPECT_EQ(ved.model().polygon_count(), polygons);
  EXPECT_THAT(ved.model().styles, testing::Each(Style{1}));
}

TEST(PixelPaint, AWarpedFaceKeepsItsFold) {
  Scripted ved(cube_to_paint);
  ved.run("select.dots ids=7; move by=25,25,25; select.none");
  const double before = volume(ved.model());
  const std::string cells = " points=10,10,108/-10,10,108/10,-10,108/-10,-10,108";
  ved.run("paint.pixels index=4" + cells);
  EXPECT_NEAR(volume(ved.model()), before, 1e-3);
  EXPECT_EQ(whole_face_count(ved.model()), 6);
  ved.run("paint.pixels index=1" + cells);
  EXPECT_EQ(ved.model().polygon_count(), 6);
  EXPECT_NEAR(volume(ved.model()), before, 1e-3);
}

TEST(PixelPaint, PartsThatOnlyTouchStayApart) {
  Scripted ved(cube_to_paint);
  ved.run("add.cube size=200 at=200,0,0 color=1; select.objects ids=0,1; join; select.none");
  ved.run("paint.pixels points=90,10,100/110,10,100 index=4");
  EXPECT_EQ(ops::loose_pieces(ved.model()).size(), 2);
  EXPECT_DOUBLE_EQ(painted_area(ved.model(), 4), 800);
}

TEST(PixelPaint, RefusesPointsInTheAirAndCellsThatAreTooSmall) {
  Scripted ved(cube_to_paint);
  EXPECT_THAT(ved.refusal("paint.pixels points=0,0,300"), testing::HasSubstr("no face is at"));
  EXPECT_THAT(ved.refusal("paint.pixels points=0,0,100 cell=0.01"), testing::HasSubstr("4,096"));
}

TEST(PixelPaint, AStampReadsRightOnTheSideThatItIsPutOn) {
  const Sandbox folder;
  const Rgb orange = Rgb::from_hex(0xfe8001);
  const Pixel ink = to_pixel(orange);
  std::ofstream(folder / "ell.png", std::ios::binary) << encode_png({{2, 2}, {ink, 0, ink, ink}});
  const std::string stamp = "paint.stamp file=" + value_text((folder / "ell.png").string());
  for (const double side : {1.0, -1.0}) {
    Scripted ved(cube_to_paint);
    ved.run("mirror live=yes;" + stamp + fmt::format(" at={},0,100", 60 * side));
    const ColorIndex color = ved.scene().palette.find(orange).value();
    EXPECT_DOUBLE_EQ(painted_area(ved.model(), color), 2 * 3 * 400);
    EXPECT_EQ(color_through(ved.model(), {60 * side - 9, 10, 100}), color);
    EXPECT_EQ(color_through(ved.model(), {60 * side + 9, 10, 100}), 1);
  }
}

TEST(PaintedFace, SelectsAndExtrudesAsOne) {
  Scripted ved(cube_to_paint);
  ved.run("paint.pixels points=-50,50,100/50,50,100 index=4");
  select_face_at(ved, {-45, 51, 100});
  EXPECT_EQ(ved.selection().size(), ved.model().polygon_count() - 5);
  ved.run("extrude distance=50");
  EXPECT_TRUE(is_solid(ved.model(), 1e7));
  EXPECT_EQ(painted_bounds(ved.model(), 4).min.z, 150);
  EXPECT_EQ(whole_face_count(ved.model()), 10);
  ved.run("inset amount=10");
  EXPECT_EQ(whole_face_count(ved.model()), 14);
}

TEST(PaintedFace, AnEdgeThatPaintHasCutSelectsAndMovesAsOne) {
  Scripted ved(cube_to_paint);
  ved.run("paint.pixels points=10,90,100/-50,90,100 index=4");
  const Mesh mesh = ved.model();
  const auto dot_at = [&](const Vec3& place) {
    return std::ranges::find(mesh.dots, place) - mesh.dots.begin();
  };
  ved.run(fmt::format("select.edges ids={}-{}", dot_at({0, 100, 100}), dot_at({20, 100, 100})));
  EXPECT_EQ(ved.selected().size(), 2 + 4);
  ved.run("move by=0,50,0");
  EXPECT_TRUE(is_solid(ved.model(), 8e6 + 200 * 200 * 50 / 2.0));
}

TEST(PaintedFace, ACutAcrossItMakesTwoFaces) {
  Scripted ved(cube_to_paint);
  ved.run("paint.pixels points=-50,50,100/50,50,100 index=4; cut");
  EXPECT_EQ(whole_face_count(ved.model()), 10);
}

TEST(PaintedFace, ItsPictureFollowsItsCorners) {
  Scripted ved(cube_to_paint);
  ved.run("paint.pixels points=10,10,100/90,10,100 index=4; select.facing direction=0,1,0");
  ved.run("move by=0,0,200");  // A shear, by which z grows as y + 100 does.
  const Bounds box = painted_bounds(ved.model(), 4);
  EXPECT_NEAR(box.min.z, 200, 1e-9);
  EXPECT_NEAR(box.max.z, 220, 1e-9);
  EXPECT_TRUE(is_solid(ved.model(), 8e6));
}

TEST(PaintedFace, ItsPictureFollowsShapeKeysOldAndNew) {
  const std::string bend =
      "clip.add name=w; clip.time at=0.5; select.facing direction=0,1,0;"
      "move by=0,0,200; select.none; clip.use;";
  const std::string paint = "paint.pixels points=10,10,100 index=4;";
  for (const std::string& steps : {bend + paint, paint + bend}) {
    const Scripted ved(cube_to_paint + steps);
    const Bounds box = painted_bounds(merged_mesh(posed_scene(ved.scene(), {ClipId(0), 0.5})), 4);
    EXPECT_NEAR(box.min.z, 200, 1e-6);
    EXPECT_NEAR(box.max.z, 220, 1e-6);
  }
}

}  // namespace
}  // namespace ved::test
