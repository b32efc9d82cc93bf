#include "ved/ops/tracing.hpp"

#include <gmock/gmock.h>

#include <numbers>
#include <random>

#include "support/shapes.hpp"
#include "ved/geometry/color_space.hpp"
#include "ved/geometry/polygon.hpp"
#include "ved/model/measure.hpp"
#include "ved/ops/check.hpp"
#include "ved/ops/tidy.hpp"

namespace ved::test {
namespace {

constexpr Rgb trace_paper = Rgb::from_hex(0xf0e0c0);
constexpr Rgb trace_ink = Rgb::from_hex(0x102040);

template <class Paint>
Image drawn_texture(int side, const Paint& paint) {
  Image image{{side, side}};
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) image.pixels.push_back(paint(x, side - 1 - y));
  }
  return image;
}

/// The texture lies over each dot's x and y, a unit to `size`, and shifts a little with z.
ops::TexturedMesh projected_on(const Mesh& mesh, double size) {
  ops::TexturedMesh textured{mesh, std::vector(mesh.polygon_count(), ops::TextureId(0))};
  for (const DotId dot : mesh.corners)
    textured.places.push_back((Vec2(mesh.dots[dot]) + Vec2(0.3, 0.6) * mesh.dots[dot].z) / size);
  return textured;
}

ops::TracedMesh traced_with(const ops::TexturedMesh& mesh, const Image& image) {
  const ops::Texture texture{.image = &image, .least_alpha = 128};
  return ops::trace_textures({&mesh, 1}, {&texture, 1}).at(0);
}

Mesh two_triangles_of_side(double side) {
  return mesh_of({{0, 0, 0}, {side, 0, 0}, {side, side, 0}, {0, side, 0}}, {{0, 1, 2}, {0, 2, 3}});
}

double traced_area(const ops::TracedMesh& traced, Rgb color) {
  double sum = 0;
  for (const PolygonId id : traced.mesh.polygon_ids()) {
    if (traced.colors[id] == color) sum += glm::length(area_vector({traced.mesh, id}));
  }
  return sum;
}

void expect_same_solid(const Mesh& traced, const Mesh& source) {
  EXPECT_TRUE(is_closed(traced));
  EXPECT_NEAR(area(traced), area(source), 1e-6 * area(source));
  EXPECT_NEAR(volume(traced), volume(source), 1e-6 * volume(source));
  for (const ops::Finding& finding : ops::check(traced))
    EXPECT_EQ(finding.kind, ops::FindingKind::concave) << finding.message;
}

TEST(Tracing, APixelOnTheDiagonalIsOneSquareInARingOfTwoPolygons) {
  const Image image = drawn_texture(
      4, [](int x, int y) { return to_pixel(x == 1 && y == 1 ? trace_ink : trace_paper); });
  const ops::TracedMesh traced = traced_with(projected_on(two_triangles_of_side(4), 4), image);
  ASSERT_EQ(traced.mesh.polygon_count(), 3);
  EXPECT_EQ(traced.mesh.dot_count(), 8);
  for (const PolygonId id : traced.mesh.polygon_ids()) {
    EXPECT_NE(traced.mesh.styles[id].paint_tag, unpainted);
    EXPECT_EQ(traced.mesh.styles[id].paint_tag, traced.mesh.styles[0].paint_tag);
    if (traced.colors[id] == trace_ink) {
      EXPECT_EQ(center({traced.mesh, id}), Vec3(1.5, 1.5, 0));
    }
  }
  EXPECT_DOUBLE_EQ(traced_area(traced, trace_ink), 1);
}

TEST(Tracing, ClearTexelsCutHolesAndTakeTheirDotsAlong) {
  const Image image =
      drawn_texture(2, [](int x, int y) { return to_pixel(trace_ink, x + y == 0 ? 255 : 0); });
  const ops::TracedMesh traced = traced_with(projected_on(two_triangles_of_side(2), 2), image);
  EXPECT_EQ(traced.mesh.polygon_count(), 1);
  EXPECT_EQ(traced.mesh.dot_count(), 4);
  EXPECT_EQ(bounds(traced.mesh).max, Vec3(1, 1, 0));
  EXPECT_EQ(traced.mesh.styles[0].paint_tag, unpainted);
}

TEST(Tracing, ATextureRepeatsAndMayBeMirrored) {
  const Image image =
      drawn_texture(2, [](int x, int) { return to_pixel(x == 0 ? trace_ink : trace_paper); });
  for (const double size : {2.0, -2.0}) {
    ops::TexturedMesh mesh = projected_on(two_triangles_of_side(5), 2);
    for (Vec2& place : mesh.places) place.x *= size / 2;
    const ops::TracedMesh traced = traced_with(mesh, image);
    EXPECT_EQ(traced.mesh.polygon_count(), 5);
    EXPECT_NEAR(traced_area(traced, trace_ink), size > 0 ? 15 : 10, 1e-9);
  }
}

TEST(Tracing, AFaceThatShowsOnlyALineOfTexelsIsStriped) {
  const Image image =
      drawn_texture(4, [](int, int y) { return to_pixel(y == 0 ? trace_ink : trace_paper); });
  ops::TexturedMesh mesh = projected_on(two_triangles_of_side(4), 4);
  for (Vec2& place : mesh.places) place.x = 0.4;
  EXPECT_NEAR(traced_area(traced_with(mesh, image), trace_ink), 4, 1e-9);
}

TEST(Tracing, NewDotsFollowShapeKeys) {
  Mesh mesh = two_triangles_of_side(4);
  mesh.edit_shapes().push_back(std::vector<Vec3>{{0, 0, 0}, {0, 0, 0}, {0, 0, 4}, {0, 0, 0}});
  const Image image = drawn_texture(
      4, [](int x, int y) { return to_pixel((x + y) % 2 == 0 ? trace_ink : trace_paper); });
  const Mesh traced = traced_with(projected_on(mesh, 4), image).mesh;
  ASSERT_EQ(traced.dot_count(), 25);
  for (const DotId dot : traced.dot_ids()) {
    EXPECT_NEAR(traced.shapes()[0][dot].z, std::min(traced.dots[dot].x, traced.dots[dot].y), 1e-9);
  }
}

TEST(Tracing, RandomPixelArtLeavesASolidWhole) {
  std::mt19937 random(28);
  for (int round = 0; round < 6; ++round) {
    const Image image = drawn_texture(
        8, [&](int, int) { return to_pixel(random() % 3 == 0 ? trace_ink : trace_paper); });
    Mesh mesh = round < 3 ? manual_cube() : torus(6, 4);
    if (round % 2 == 1) ops::triangulate(mesh, ops::all_polygons(mesh));
    ops::TexturedMesh textured = projected_on(mesh, 400 + 37 * round);
    textured.textures[1] = {};
    const ops::TracedMesh traced = traced_with(textured, image);
    EXPECT_GT(traced.mesh.polygon_count(), mesh.polygon_count());
    expect_same_solid(traced.mesh, mesh);
  }
}

Pixel blend_of_inks(double share) {
  const auto mixed = [&](int from, int to) {
    return static_cast<std::uint8_t>(std::lround(from + (to - from) * std::clamp(share, 0.0, 1.0)));
  };
  return to_pixel({mixed(trace_paper.r, trace_ink.r), mixed(trace_paper.g, trace_ink.g),
                   mixed(trace_paper.b, trace_ink.b)});
}

TEST(Tracing, APaintedDiscBecomesARoundPatchOfFewCorners) {
  const Image image = drawn_texture(512, [](int x, int y) {
    return blend_of_inks(150.5 - glm::distance(Vec2(x, y) + 0.5, Vec2(256)));
  });
  const ops::TracedMesh traced = traced_with(projected_on(two_triangles_of_side(512), 512), image);
  // Three would do, but bits of the blurred rim become patches too.
  EXPECT_LT(traced.mesh.polygon_count(), 20);
  EXPECT_LT(traced.mesh.dot_count(), 150);
  EXPECT_NEAR(traced_area(traced, trace_ink), std::numbers::pi * 150 * 150, 1000);
}

TEST(Tracing, TheBlurredRimOfASmallDiscAddsNoPatches) {
  const Image image = drawn_texture(160, [](int x, int y) {
    return blend_of_inks(50.5 - glm::distance(Vec2(x, y), Vec2(80.3, 79.6)));
  });
  const ops::TracedMesh traced = traced_with(projected_on(two_triangles_of_side(160), 160), image);
  EXPECT_LT(traced.mesh.polygon_count(), 40);
  EXPECT_NEAR(traced_area(traced, trace_ink), std::numbers::pi * 50 * 50, 300);
}

TEST(Tracing, ABusyPictureKeepsTheContrastOfSingleTexels) {
  std::mt19937 random(2);
  // Too many colors for pixel art. Every other row of texels is inked.
  const Image image = drawn_texture(160, [&](int, int y) {
    return to_pixel(y % 2 == 0 ? trace_ink : trace_paper) ^ (random() & 0x070707);
  });
  const ops::TracedMesh traced = traced_with(projected_on(two_triangles_of_side(160), 160), image);
  double inked = 0;
  for (const PolygonId id : traced.mesh.polygon_ids()) {
    if (color_distance(traced.colors[id].value_or(Rgb()), trace_ink) < 9 * 12 * 12)
      inked += glm::length(area_vector({traced.mesh, id}));
  }
  EXPECT_NEAR(inked / (160 * 160), 0.5, 0.05);
}

TEST(Tracing, AGradientAddsNoPolygons) {
  const Image image = drawn_texture(256, [](int, int y) { return blend_of_inks(y / 1500.0); });
  const ops::TracedMesh traced = traced_with(projected_on(two_triangles_of_side(4), 4), image);
  EXPECT_EQ(traced.mesh.polygon_count(), 2);
}

TEST(Tracing, ABusyPictureStaysWithinTheAllowanceAndLeavesASolidWhole) {
  std::mt19937 random(5);
  const Image spots =
      drawn_texture(64, [&](int, int) { return to_pixel(Rgb::from_hex(random())); });
  const Image image = drawn_texture(
      256, [&](int x, int y) { return spots.at(x / 4, y / 4) ^ (random() & 0x030303); });
  const Mesh mesh = torus(8, 5);
  const ops::TracedMesh traced = traced_with(projected_on(mesh, 900), image);
  EXPECT_GT(traced.mesh.polygon_count(), ops::patch_allowance / 2);
  EXPECT_LE(traced.mesh.polygon_count(), mesh.polygon_count() + ops::patch_allowance);
  expect_same_solid(traced.mesh, mesh);
}

TEST(Tracing, AveragingCutsNothing) {
  const Image image = drawn_texture(
      64, [](int x, int) { return to_pixel(Rgb::from_hex(x < 16 ? 0xc8c8c8 : 0x000000)); });
  const ops::TexturedMesh mesh =
      projected_on(mesh_of({{0, 0, 0}, {4, 0, 0}, {4, 4, 0}, {0, 4, 0}}, {{0, 1, 2, 3}}), 4);
  const ops::Texture texture{&image};
  const ops::TracedMesh traced = ops::average_textures({&mesh, 1}, {&texture, 1}).at(0);
  EXPECT_EQ(traced.mesh, mesh.mesh);
  EXPECT_NEAR(traced.colors.at(0).value_or(Rgb()).r, 50, 8);
}

}  // namespace
}  // namespace ved::test
