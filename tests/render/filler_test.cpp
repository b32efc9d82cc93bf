// The fast renderer against the plain one, and both against the rules of filling.

#include <numbers>

#include "pictures.hpp"
#include "ved/render/plain_renderer.hpp"

namespace ved::test {
namespace {

/// Convex, concave, crossed or warped, with 3 to 9 corners.
Mesh random_polygons(Dice& dice, int count, double size) {
  MeshBuilder builder;
  for (int i = 0; i < count; ++i) {
    const int kind = dice.below(4);
    const int corners = dice.below(2) == 0 ? 3 + dice.below(2) : 5 + dice.below(5);
    const Mat3 turn = dice.rotation();
    const Vec3 middle = dice.vector(300);
    for (int corner = 0; corner < corners; ++corner) {
      const double degrees =
          kind == 2 ? dice.between(0, 360) : 360 * (corner + dice.between(0, 0.8)) / corners;
      const double radius = size * (kind == 1 ? dice.between(0.1, 1) : 1);
      const double height = kind == 3 ? size * dice.between(-0.3, 0.3) : 0;
      builder.corners.push_back(
          builder.add_dot(middle + turn * Vec3(cos_sin(degrees) * radius, height)));
    }
    builder.close_polygon({.color = static_cast<ColorIndex>(i)});
  }
  return builder.finish();
}

/// Each polygon has a color of its own, so that a pixel tells which one it shows.
Scene motley_scene(Dice& dice, const Mesh& mesh) {
  Scene scene = scene_of(mesh);
  std::vector<Ramp> ramps(mesh.polygon_count());
  for (Ramp& ramp : ramps) ramp.color = Rgb::from_hex(dice.below(1 << 24) | 0x202020);
  scene.palette.ramps = std::move(ramps);
  scene.light.direction = dice.vector(1);
  return scene;
}

bool is_same_shade(Pixel one, Pixel other) {
  const auto channels = [](Rgb color) { return glm::ivec3(color.r, color.g, color.b); };
  const glm::ivec3 apart = glm::abs(channels(rgb_of(one)) - channels(rgb_of(other)));
  return std::max({apart.x, apart.y, apart.z}) <= 1;
}

/// Rounding may decide a pixel whose center is very near an edge. So the oracle draws finer, and
/// any of its nine pixels about that center will do. Returns how many pixels are covered.
std::size_t expect_matches_oracle(const Scene& scene, const Camera& camera,
                                  SortMode sort = SortMode::depth) {
  constexpr int finer = 21;
  Camera fine = camera;
  fine.size = {camera.size.width * finer, camera.size.height * finer};
  fine.focal *= finer;
  // Without a depth buffer, no rule says which fold of one warped polygon is on top.
  const RenderOptions options{.sort = sort, .shading = sort == SortMode::depth};
  const Image oracle = draw_plain(scene, fine, options);
  const Image image = draw(scene, camera, options);
  int wrong = 0;
  for (int y = 0; y < camera.size.height; ++y) {
    for (int x = 0; x < camera.size.width; ++x) {
      bool allowed = false;
      for (int near = 0; near < 9; ++near) {
        allowed |= is_same_shade(image.at(x, y), oracle.at(x * finer + finer / 2 - 1 + near % 3,
                                                           y * finer + finer / 2 - 1 + near / 3));
      }
      wrong += allowed ? 0 : 1;
    }
  }
  EXPECT_EQ(wrong, 0);
  return covered(image);
}

void expect_random_scenes_match(unsigned seeds, double size, const Camera& start,
                                SortMode sort = SortMode::depth) {
  std::size_t pixels = 0;
  for (unsigned seed = 0; seed < seeds; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    Camera camera = start;
    camera.rotation = dice.rotation();
    Scene scene = motley_scene(dice, random_polygons(dice, 10, size));
    if (seed % 4 == 3) scene.objects[0].mirror = Mirror{Axis::x, 40};
    pixels += expect_matches_oracle(scene, camera, sort);
  }
  EXPECT_GT(pixels, seeds * 20);
}

TEST(Filler, MatchesTheOracleInPerspective) {
  expect_random_scenes_match(16, 250, classic_camera({53, 41}));
}

TEST(Filler, MatchesTheOracleWithoutADepthBuffer) {
  expect_random_scenes_match(6, 250, classic_camera({53, 41}), SortMode::painter);
  expect_random_scenes_match(3, 250, classic_camera({53, 41}), SortMode::listed);
}

TEST(Filler, MatchesTheOracleInOrthographicViews) {
  expect_random_scenes_match(12, 250, flat_camera({47, 43}, 0.06));
}

TEST(Filler, MatchesTheOracleAcrossTheNearPlane) {
  expect_random_scenes_match(16, 600, {.size = {45, 37}, .distance = 60, .focal = 30});
}

TEST(Filler, MatchesTheOracleBeyondTheGuardBand) {
  expect_random_scenes_match(12, 1e6, flat_camera({40, 36}, 0.1));
}

TEST(Filler, MatchesTheOracleForPolygonsSmallerThanAPixel) {
  Dice dice(1);
  const Scene scene = motley_scene(dice, random_polygons(dice, 600, 22));
  EXPECT_GT(expect_matches_oracle(scene, flat_camera({16, 16}, 0.03)), 30U);
}

TEST(Filler, MatchesTheOracleUnderAnyPlacement) {
  const std::array<Vec3, 5> scales{
      {{1, 1, 1}, {0.5, 0.5, 0.5}, {1.5, 0.3, 1}, {-1, 1, 0.6}, {1, 0, 1}}};
  for (unsigned seed = 0; seed < 15; ++seed) {
    Dice dice(seed);
    // The ring is fine enough for whole clusters to face away.
    const Mesh mesh =
        seed % 3 == 0 ? torus(48, 24)
        : seed % 3 == 1
            ? manual_cube()
            : joined(
                  {box({0, 0, 0}, {200, 100, 300}),
                   mesh_of({{0, 200, 0}, {200, 200, 0}, {200, 300, 0}, {100, 400, 0}, {0, 300, 0}},
                           {{0, 1, 2, 3, 4}})});
    Scene scene = scene_of(mesh);
    if (seed % 3 == 2) scene.objects[0].mirror = Mirror{Axis::x, -20};
    Mat3 linear = dice.rotation();
    for (int i = 0; i < 3; ++i) linear[i] *= scales[seed % 5][i];
    scene.objects[0].placement = Affine{linear, dice.vector(100)};
    const Camera camera = classic_camera({40, 30}, dice.rotation());
    EXPECT_GT(expect_matches_oracle(scene, camera), 0U) << seed;
    if (seed % 5 != 4) expect_matches_oracle(scene, camera, SortMode::painter);
  }
}

TEST(Filler, GivesCentersOnAnEdgeToThePolygonBelowOrRightOfIt) {
  // The square spans x and y from 1.5 to 6.5 on the screen, as a quad and as a pentagon.
  const std::vector<Vec3> dots{
      {-2.5, -2.5, 0}, {2.5, -2.5, 0}, {2.5, 2.5, 0}, {-2.5, 2.5, 0}, {-2.5, 0, 0}};
  for (const std::vector<int>& corners : {std::vector{0, 1, 2, 3}, {0, 1, 2, 3, 4}}) {
    const Image image = draw(scene_of(mesh_of(dots, {corners})), flat_camera({8, 8}));
    EXPECT_EQ(covered(image), 25U);
    EXPECT_NE(image.at(1, 1), black);
    EXPECT_NE(image.at(5, 5), black);
    EXPECT_EQ(draw_plain(scene_of(mesh_of(dots, {corners})), flat_camera({8, 8})), image);
  }
}

/// A jittered sheet of triangles, quads and hexagons. Whole steps put many centers right on edges.
Mesh tiled_sheet(Dice& dice, int cells, double cell) {
  std::vector<Vec3> dots;
  for (int y = 0; y <= cells; ++y) {
    for (int x = 0; x <= cells; ++x) {
      dots.emplace_back(
          (Vec2(x, y) - cells / 2.0 + Vec2(dice.below(5) - 2, dice.below(5) - 2) / 8.0) * cell, 0);
    }
  }
  std::vector<std::vector<int>> polygons;
  for (int y = 0; y < cells; ++y) {
    for (int x = 0; x < cells; x += 2) {
      const int low = y * (cells + 1) + x;
      const int high = low + cells + 1;
      if (dice.below(3) == 0) {
        polygons.push_back({low, low + 1, low + 2, high + 2, high + 1, high});
      } else {
        polygons.insert(polygons.end(), {{low, low + 1, high + 1, high},
                                         {low + 1, low + 2, high + 2},
                                         {low + 1, high + 2, high + 1}});
      }
    }
  }
  return mesh_of(dots, polygons);
}

TEST(Filler, LeavesNoCrackAndNoDoublePixelBetweenNeighbors) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    Dice dice(seed);
    const Mesh sheet = tiled_sheet(dice, 40, 4);
    Camera camera =
        seed < 4 ? flat_camera({96, 96}) : Camera{.size = {96, 96}, .distance = 20, .focal = 60};
    if (seed >= 4)
      camera.rotation =
          rotation_xyz({dice.between(-25, 25), dice.between(-25, 25), dice.between(0, 360)});
    const Drawn drawn(scene_of(sheet), camera);
    EXPECT_EQ(count_of(drawn.frame.image, black), 0U) << seed;
    EXPECT_EQ(count_of(draw_plain(scene_of(sheet), camera), black), 0U) << seed;

    // A pixel that two polygons claim would change hands when they are listed the other way round.
    MeshBuilder reversed = MeshBuilder::with_dots_of(sheet);
    const int last = static_cast<int>(sheet.polygon_count()) - 1;
    for (int id = last; id >= 0; --id) reversed.add_polygon(sheet.polygon(PolygonId(id)), {});
    const Drawn other(scene_of(reversed.finish()), camera);
    int doubled = 0;
    for (int i = 0; i < 96 * 96; ++i) {
      doubled +=
          drawn.polygon_at(i % 96, i / 96) != last - other.polygon_at(i % 96, i / 96) ? 1 : 0;
    }
    EXPECT_EQ(doubled, 0) << seed;
  }
}

TEST(Filler, FillsAPolygonOfVeryManyCorners) {
  MeshBuilder disc;
  for (int i = 0; i < 70'000; ++i)
    disc.corners.push_back(disc.add_dot({cos_sin(i * 360.0 / 70'000) * 40.0, 0}));
  disc.close_polygon({});
  const Scene scene = scene_of(disc.finish());
  EXPECT_NEAR(covered(draw(scene, flat_camera({100, 100}))), std::numbers::pi * 40 * 40, 20);
  // A ring of pixels that touch at least at their corners, and at most along their sides.
  const std::size_t ring =
      covered(draw(scene, flat_camera({100, 100}), {.mode = DrawMode::outline}));
  EXPECT_GE(ring, 4 * 40 * std::numbers::sqrt2);
  EXPECT_LE(ring, 8U * 41);
}

TEST(Filler, FillsPicturesOfAFewPixels) {
  for (const Size size : {Size{1, 1}, {3, 2}, {1, 70}, {9, 1}}) {
    const Drawn drawn(scene_of(square(100, 0, 2)), flat_camera(size),
                      {.overlay = Overlay{.edges = true}});
    EXPECT_EQ(count_of(drawn.frame.image, plain_color(2)), size.area());
  }
  EXPECT_TRUE(draw(scene_of(manual_cube()), flat_camera({0, 0})).pixels.empty());
}

}  // namespace
}  // namespace ved::test
