#include <numbers>

#include "finishing.hpp"

namespace ved::test {
namespace {

TEST(Shadows, LieWhereGeometrySaysAtAnyScale) {
  for (const double unit : {1e-5, 1.0, 1e4}) {
    const Vec3 origin = Vec3(700, -300, 900) * unit;
    const Scene scene = roof_over_slab(unit, origin);
    const Image image = finished_picture(scene, from_above(unit, origin), {.shadows = true});
    const Ramp ramp = scene.palette[5];  // The top of a box.
    const Image plain = take_shot(scene, from_above(unit, origin));
    for (int i = 0; i < 40 * 40; ++i) {
      const double x = i % 40 - 19.5;
      const int row = i / 40;
      const bool behind_roof = std::abs(row - 19.5) < 4;
      const Pixel pixel = image.pixels[i];
      if (alpha_of(plain.pixels[i]) == 255) {
        EXPECT_EQ(pixel, behind_roof && x > -4 ? to_pixel(ramp.shade(0.25)) : plain.pixels[i]) << i;
      } else {
        const bool shaded = x > 0 && x < (behind_roof ? 4 : 1) && std::abs(row - 19.5) < 10;
        EXPECT_EQ(alpha_of(pixel) > 0, shaded) << i;
        EXPECT_LT(alpha_of(pixel), 128);
      }
    }
  }
}

TEST(Shadows, LeaveNoSpecksOnAConvexModel) {
  for (const double scale : {1e-4, 1.0, 1e4}) {
    for (const Vec3& light : {Vec3(-1, 1, 1), Vec3(1, 0.02, 0.01), Vec3(0, 0, 1)}) {
      const Scene scene = scene_of(rotated(manual_cube(), {17, 31, 5}, scale));
      const ShotOptions shot{.size = {60, 60},
                             .orbit = {10, 20},
                             .distance = 900 * scale,
                             .light = light,
                             .background = std::nullopt,
                             .look_at = Vec3(0)};
      const Image plain = take_shot(scene, shot);
      Image shadowed = finished_picture(scene, shot, {.shadows = true});
      for (Pixel& pixel : shadowed.pixels) pixel = alpha_of(pixel) == 255 ? pixel : 0;
      EXPECT_TRUE(shadowed == plain) << scale;
    }
  }
}

TEST(Shadows, LeakNoLightThroughSeamsAndComeOnlyFromWhatIsShown) {
  // Seen from the light, a torus's shadow is a ring with radii of 160 and 400.
  Scene scene = scene_of(rotated(torus(32, 8), {90, 0, 0}, 0.02));
  scene.objects.push_back({"Hidden", box({-20, 5, -20}, {20, 6, 20}), true});
  for (Vec3& dot : scene.objects[0].mesh.dots.edit()) dot += Vec3(-10, 20, 0);
  scene.objects.push_back({"Ground mark", mesh_of({{-19.5, 0, -19.5}}, {{0}})});
  const Image image = finished_picture(scene, from_above(), {.shadows = true});
  for (int y = 0; y < 40; ++y) {
    for (int x = 20; x < 40; ++x) {
      const Vec2 from_middle(x + 0.5 - 30, y + 0.5 - 20);
      const double off_ring = std::abs(glm::length(from_middle) - 5.6);
      if (off_ring < 2.2 || off_ring > 3.5) {
        EXPECT_EQ(alpha_of(image.at(x, y)) > 0, off_ring < 2.2) << x << ' ' << y;
      }
    }
  }
}

TEST(Shadows, AreAntialiasedAndStippledInATransparentGif) {
  ShotOptions shot = from_above(1, {0.5, 0, 0});
  shot.antialias = 4;
  const Image smooth = finished_picture(roof_over_slab(), shot, {.shadows = true});
  EXPECT_GT(alpha_of(smooth.at(22, 20)), 0);
  EXPECT_EQ(2 * alpha_of(smooth.at(23, 20)), alpha_of(smooth.at(22, 20)));
  const Image gif = finished_picture(roof_over_slab(), shot, {.shadows = true}, PictureFormat::gif);
  EXPECT_EQ(alpha_of(gif.at(22, 20)), 255);
  EXPECT_EQ(alpha_of(gif.at(21, 20)), 0);
}

TEST(Shadows, ShowUnderALightThatWasAtTheViewer) {
  const ShotOptions shot{.size = {50, 50}, .orbit = {-30, 25}, .background = std::nullopt};
  const Image image = finished_picture(scene_of(manual_cube()), shot, {.shadows = true});
  const auto is_ground = [](Pixel pixel) { return alpha_of(pixel) > 0 && alpha_of(pixel) < 255; };
  EXPECT_GT(std::ranges::count_if(image.pixels, is_ground), 50);
}

TEST(Outlines, OnePixelIsCrispEvenWhenAntialiased) {
  constexpr Rgb pink{255, 0, 128};
  ShotOptions shot = from_above(1, {0.25, 0, 0.25});
  for (const int antialias : {1, 4}) {
    shot.antialias = antialias;
    const Image image =
        finished_picture(scene_of(box({-5, 0, -3}, {5, 1, 3})), shot, {.outline = pink});
    for (int y = 0; y < 40; ++y) {
      for (int x = 0; x < 40; ++x) {
        const int steps = std::max({15 - x, x - 24, 0}) + std::max({17 - y, y - 22, 0});
        EXPECT_EQ(image.at(x, y) == to_pixel(pink), steps == 1);
        EXPECT_EQ(alpha_of(image.at(x, y)), steps <= 1 ? 255 : 0);
      }
    }
  }
}

TEST(Outlines, AWideOneHasRoundCorners) {
  ShotOptions shot = from_above();
  shot.antialias = 8;
  const Image image = finished_picture(scene_of(box({-5, 0, -3}, {5, 1, 3})), shot,
                                       {.outline = Rgb(), .outline_width = 6});
  double area = 0;
  for (const Pixel pixel : image.pixels) area += alpha_of(pixel) / 255.0;
  EXPECT_NEAR(area, 10 * 6 + 32 * 6 + std::numbers::pi * 36, 4);
}

TEST(Outlines, RunBetweenObjectsAndAlongCreasesOnlyIfAsked) {
  constexpr Rgb pink{255, 0, 128};
  // A lawn, a car on it from x = -5 to 5, and on the lawn's right a bank that rises at 45 degrees.
  Scene scene = scene_of(
      mesh_of({{-30, 0, -30}, {-30, 0, 30}, {12, 0, 30}, {12, 0, -30}, {30, 18, 30}, {30, 18, -30}},
              {{0, 1, 2, 3}, {3, 2, 4, 5}}));
  scene.objects.push_back({"Car", box({-5, 0, -3}, {5, 6, 3})});
  const auto inked_columns = [&](Outlined outlined) {
    const Image image =
        finished_picture(scene, from_above(), {.outline = pink, .outlined = outlined});
    std::vector<int> columns;
    for (int x = 0; x < 40; ++x) {
      if (image.at(x, 20) == to_pixel(pink)) columns.push_back(x);
    }
    return columns;
  };
  EXPECT_THAT(inked_columns(Outlined::silhouette), ElementsAre());
  EXPECT_THAT(inked_columns(Outlined::objects), ElementsAre(14, 25));
  EXPECT_THAT(inked_columns(Outlined::creases), ElementsAre(14, 25, testing::AnyOf(31, 32)));
}

}  // namespace
}  // namespace ved::test
