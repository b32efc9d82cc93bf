#include <numbers>
#include <set>

#include "finishing.hpp"
#include "ved/geometry/color_space.hpp"
#include "ved/io/formats.hpp"
#include "ved/io/image_file.hpp"
#include "ved/model/shades.hpp"
#include "ved/ops/parts.hpp"

namespace ved::test {
namespace {

constexpr ColorIndex studio_white = 0;
constexpr ColorIndex studio_black = 1;
constexpr ColorIndex studio_lamp = 2;
constexpr Rgb middle_gray{180, 180, 180};

/// A wide white floor, under no light yet.
Scene dark_studio() {
  Scene scene = scene_of(level_sheet({-200, -200}, {200, 200}, 0, studio_white));
  scene.palette.ramps = {{{255, 255, 255}}, {}, {{255, 200, 0}, {}, true}};
  scene.look = {.elevation = 90, .softness = 0, .sun = {}, .sky = {}, .haze = 0};
  return scene;
}

/// From above, a unit is a pixel, and x = 0 lies between the columns 39 and 40.
Image studio_from_above(const Scene& scene) {
  ShotOptions shot = from_above();
  shot.size = {80, 80};
  shot.light.reset();
  return finished_picture(scene, shot, {.look = LookKind::studio});
}

double red_light_of(Pixel pixel) { return to_linear(to_channels(rgb_of(pixel))).r; }

TEST(Studio, AShadowLiesWhereGeometrySaysAtAnyScale) {
  for (const double unit : {1e-5, 1.0, 1e4}) {
    const Vec3 origin = Vec3(700, -300, 900) * unit;
    Scene scene = roof_over_slab(unit, origin);
    scene.look = {.softness = 0, .sky = {}};
    const Image image =
        finished_picture(scene, from_above(unit, origin), {.look = LookKind::studio});
    for (int y = 10; y < 30; ++y) {
      for (int x = 5; x < 20; ++x) {
        const bool is_shaded = std::abs(y - 19.5) < 4 && x >= 16;
        const bool is_black = red_light_of(image.at(x, y)) < red_light_of(image.at(6, 11)) / 3;
        EXPECT_EQ(is_black, is_shaded) << unit << ": " << x << ' ' << y;
      }
    }
  }
}

TEST(Studio, APenumbraShowsAsMuchOfTheSunAsAnEdgeLeavesFree) {
  Scene scene = dark_studio();
  scene.objects.push_back({"Roof", level_sheet({-200, -200}, {0, 200}, 60, studio_black, false)});
  scene.look.sun = middle_gray;
  scene.look.softness = 15;
  const Image image = studio_from_above(scene);
  const double radius = 60 * std::tan(15 * std::numbers::pi / 180);
  for (int x = 0; x < 80; ++x) {
    const double past = std::clamp((x - 39.5) / radius, -1.0, 1.0);
    const double segment =
        0.5 + (std::asin(past) + past * std::sqrt(1 - past * past)) / std::numbers::pi;
    EXPECT_NEAR(red_light_of(image.at(x, 40)) / red_light_of(image.at(79, 40)), segment, 0.07) << x;
  }
}

TEST(Studio, AWallHidesItsShareOfTheSky) {
  Scene scene = dark_studio();
  scene.objects.push_back(
      {"Wall", mesh_of({{0, 0, -200}, {0, 200, -200}, {0, 200, 200}, {0, 0, 200}}, {{0, 1, 2, 3}},
                       studio_black)});
  scene.look.sky = middle_gray;
  const Image image = studio_from_above(scene);
  // By Nusselt's analog, directions count as their points on the unit disk. One at u meets the wall
  // after distance / u, and occlusion fades with the square of that, over a quarter of the picture.
  constexpr double reach = 20;
  for (int x = 43; x < 80; ++x) {
    const double nearness = (x - 39.5) / reach;
    double hidden = 0;
    for (int step = 0; step < 1000; ++step) {
      const double u = (step + 0.5) / 1000;
      hidden += 2 * std::sqrt(1 - u * u) * std::max(0.0, 1 - nearness * nearness / (u * u)) / 1000;
    }
    EXPECT_NEAR(red_light_of(image.at(x, 40)) / red_light_of(image.at(79, 40)),
                1 - hidden / std::numbers::pi, 0.025)
        << x;
  }
}

TEST(Studio, AFaceThatNothingShadesHasOneColor) {
  Scene scene = scene_of(rotated(manual_cube(), {17, 31, 5}));
  scene.look.floor = false;
  const ShotOptions shot{.size = {60, 60}, .background = std::nullopt};
  const Image image = finished_picture(scene, shot, {.look = LookKind::studio});
  EXPECT_EQ(std::set(image.pixels.begin(), image.pixels.end()).size(), 1 + 3);
}

TEST(Studio, AGlowingColorKeepsItselfAndLightsOnlyWhatItSees) {
  Scene scene = dark_studio();
  scene.objects.push_back(
      {"Lamp", level_sheet({-19.75, 0.25}, {-19.25, 0.75}, 8, studio_lamp, false)});
  Mesh wall = box({-8, 0, -200}, {-7, 50, 200});
  for (Style& style : wall.styles.edit()) style.color = studio_black;
  scene.objects.push_back({"Wall", wall});
  const Image image = studio_from_above(scene);
  // Under a small lamp, light falls off with the fourth power of the cosine: to 1/4 at 45 degrees.
  EXPECT_NEAR(red_light_of(image.at(12, 40)) / red_light_of(image.at(20, 40)), 0.25, 0.06);
  EXPECT_GT(red_light_of(image.at(30, 40)), 0.005);
  EXPECT_EQ(image.at(35, 40), to_pixel({}));
  scene.objects.push_back({"Sign", level_sheet({10, 20}, {30, 35}, 1, studio_lamp)});
  const Rgb sign = rgb_of(studio_from_above(scene).at(60, 67));
  EXPECT_TRUE(sign.r == 255 && sign.g >= 200 && sign.b == 0);
}

TEST(Studio, TheBackgroundIsAGradientAndTheLightsMaximumFadesAll) {
  Scene scene = scene_of(manual_cube());
  scene.look = {.top = {0, 0, 200}, .bottom = {200, 0, 0}, .floor = false};
  const auto picture = [&] {
    return finished_picture(scene, {.size = {50, 50}}, {.look = LookKind::studio});
  };
  EXPECT_EQ(picture().at(0, 12), to_pixel({50, 0, 150}));
  scene.light.maximum = 0;
  EXPECT_THAT(picture().pixels, testing::Each(to_pixel({})));
}

TEST(Studio, ACameraOfTheSceneMovesUnderTheSunAndAFadeTakesEverything) {
  Scene scene = scene_of(manual_cube());
  scene.look = {.azimuth = 90, .elevation = 10, .sky = {}, .haze = 0, .floor = false};
  for (const double side : {1.0, -1.0}) {
    scene.objects.push_back(
        {.name = side > 0 ? "East" : "West",
         .rig = {.pivot = Vec3(side * 1000, 0, 0), .axes = {0, side * 90, 0}, .lens = Lens()}});
  }
  scene.clips = {{"Out"}};
  scene.clips[0].keys.fade = {{0, {1, middle_gray}}};
  const auto through = [&](const std::string& camera, PictureOptions options = {}) {
    options.shot.size = {20, 20};
    options.finish.look = LookKind::studio;
    options.through = camera;
    return PictureFrames(scene, options, PictureFormat::png).draw(0);
  };
  EXPECT_GT(to_oklab(rgb_of(through("East").at(10, 10))).x,
            2 * to_oklab(rgb_of(through("West").at(10, 10))).x);
  EXPECT_THAT(through("East", {.clip = "Out", .time = 0}).pixels,
              testing::Each(to_pixel(middle_gray)));
}

TEST(Studio, FollowsKeysForTheLightsDirectionAndTheBackground) {
  Scene scene = scene_of(manual_cube());
  scene.look.azimuth = -40;
  scene.look.elevation = 10;
  scene.light.direction = {0, 0, 1};
  Scene expected = scene;
  expected.look.azimuth = 50;
  expected.look.elevation = 55;
  expected.look.top = expected.look.bottom = middle_gray;
  scene.clips = {{"Day"}};
  Light moved = scene.light;
  moved.direction = {1, 1, 0};
  scene.clips[0].keys.light = {{0, scene.light}, {0.5, moved}};
  scene.clips[0].keys.background = {{0, Rgb()}, {0.5, middle_gray}};
  PictureOptions options{.shot = {.size = {32, 32}, .orbit = {30, 20}},
                         .finish = {.look = LookKind::studio}};
  options.shot.look_at = Vec3(0);
  options.shot.distance = 2000;
  const Image still = PictureFrames(expected, options, PictureFormat::png).draw(0);
  options.clip = "Day";
  options.frames = 2;
  PictureFrames frames(scene, options, PictureFormat::png);
  EXPECT_FALSE(frames.draw(0) == still);
  EXPECT_TRUE(frames.draw(1) == still);
}

TEST(Studio, AnyNumberOfThreadsDrawsTheSame) {
  Scene scene = checkered_torus(12, 6);
  scene.palette.ramps.edit()[scene.objects[0].mesh.styles[0].color].glows = true;
  ShotOptions shot{.size = {64, 48}, .orbit = {20, 30}, .antialias = 2, .threads = 1};
  const Image alone = finished_picture(scene, shot, {.look = LookKind::studio});
  shot.threads = 0;
  EXPECT_TRUE(finished_picture(scene, shot, {.look = LookKind::studio}) == alone);
}

TEST(Studio, ADocumentKeepsItsLook) {
  Scene scene = dark_studio();
  scene.look = in_mood({.azimuth = 12.5, .floor = false}, Mood::dusk);
  scene.light = studio_light;
  const Sandbox sandbox;
  save_scene(scene, sandbox / "a.ved");
  EXPECT_TRUE(load_scene(sandbox / "a.ved").scene == scene);
  EXPECT_THROW(
      parse_scene(R"({"format":"ved","version":3,"objects":[],"look":{"haze":2}})", "a.ved"),
      Error);
}

TEST(Shades, TintedOnesTurnTowardVioletAndStayDark) {
  const Rgb yellow = with_shades(Ramp{{255, 255, 0}}, Shades::tinted).shade(0.5);
  EXPECT_GT(yellow.r, yellow.g + 20);
  const Rgb green = tinted_shadow({0, 255, 0});
  EXPECT_GT(green.b, green.r + 30);
  const Rgb white = tinted_shadow({255, 255, 255});
  EXPECT_GT(white.b, white.g + 30);
  const Palette tinted = with_shades(default_palette(), Shades::tinted);
  for (const Ramp& ramp : tinted.ramps)
    EXPECT_LT(to_oklab(ramp.shadow).x, 0.7 * to_oklab(ramp.color).x);
  EXPECT_EQ(with_shades(tinted, Shades::black), default_palette());
}

TEST(Shades, AFaceTowardTheViewerShowsItsOwnColorInEitherRenderer) {
  Scene scene = scene_of(manual_cube());
  scene.light = studio_light;
  for (const Renderer renderer : {Renderer::fast, Renderer::plain}) {
    const auto middle = [&](double pitch) {
      const PictureOptions options{.shot = {.size = {20, 20}, .orbit = {0, pitch}},
                                   .renderer = renderer};
      return rgb_of(PictureFrames(scene, options, PictureFormat::png).draw(0).at(10, 10));
    };
    EXPECT_EQ(middle(0), scene.palette[2].color);
    EXPECT_EQ(middle(-20), scene.palette[2].color);  // It faces the light more, and gets no more.
    EXPECT_LT(middle(20).r, scene.palette[2].color.r);
  }
}

std::set<Pixel> distinct_pixels(const Image& image) {
  return {image.pixels.begin(), image.pixels.end()};
}

TEST(Sprites, EachColorHasOnlySoManyShadesInAnIndexedPng) {
  Scene scene = scene_of(torus(24, 12));
  for (Style& style : scene.objects[0].mesh.styles.edit()) style.color = 2;
  for (const LookKind look : {LookKind::flat, LookKind::studio}) {
    for (const bool dither : {false, true}) {
      const PictureOptions options{
          .shot = {.size = {24, 24}, .orbit = {0, 30}, .background = std::nullopt},
          .frames = 3,
          .finish = {.look = look, .colors = {.shades = 3, .dither = dither}}};
      const std::string png = encode_picture(scene, PictureFormat::png, options);
      constexpr std::size_t color_type_place = 25;
      EXPECT_EQ(png[color_type_place], 3);
      const std::set<Pixel> colors = distinct_pixels(decode_image(png));
      EXPECT_EQ(colors.size(), 1 + 3);
      EXPECT_EQ(*colors.begin(), 0);
    }
  }
}

TEST(Sprites, KeepToAPaletteInItsOrderAndDitherToTheMean) {
  Scene scene = scene_of(level_sheet({-30, -30}, {30, 30}, 0, 0));
  scene.palette.ramps = {{{64, 64, 64}}};
  PictureOptions options{
      .shot = from_above(),
      .finish = {.colors = {.palette = {{255, 0, 0}, {40, 40, 40}, {136, 136, 136}}}}};
  options.shot.shading = false;
  const std::string png = encode_picture(scene, PictureFormat::png, options);
  EXPECT_EQ(png.substr(png.find("PLTE") + 4, 9),
            std::string("\xff\0\0\x28\x28\x28\x88\x88\x88", 9));
  EXPECT_THAT(distinct_pixels(decode_image(png)), ElementsAre(to_pixel({40, 40, 40})));
  options.finish.colors.dither = true;
  const Image dithered = decode_image(encode_picture(scene, PictureFormat::png, options));
  EXPECT_EQ(std::ranges::count(dithered.pixels, to_pixel({136, 136, 136})), 40 * 40 / 4);
}

TEST(Sprites, EyesAndThinPartsKeepTheirPixelsWhereverTheyLie) {
  Scene scene = scene_of(level_sheet({-8, -6}, {8, 6}, 0, 9));
  scene.objects.push_back({"Small eye", level_sheet({-4, 0}, {-3.4, 0.6}, 1, 0)});
  scene.objects.push_back({"Large eye", level_sheet({2, 0}, {3.9, 1.3}, 1, 2)});
  scene.objects.push_back({"Antenna", level_sheet({0, -14}, {0.3, -6}, 1, 4)});
  for (int step = 0; step < 8; ++step) {
    ShotOptions shot = from_above(1, {step * 0.13, 0, step * 0.37});
    shot.shading = false;
    const Image image = finished_picture(scene, shot, {.colors = {.shades = 1}});
    const auto pixels_in = [&](ColorIndex color) {
      return std::ranges::count(image.pixels, to_pixel(scene.palette[color].color));
    };
    EXPECT_EQ(pixels_in(0), 1) << step;
    EXPECT_EQ(pixels_in(2), 2) << step;
    EXPECT_NEAR(pixels_in(4), 8, 1) << step;
  }
}

/// A head with a slanted mouth and an eye of 1.74 pixels, beside a post. From the front, a unit is
/// a pixel.
Scene head_beside_post() {
  const auto upright = [](std::vector<Vec3> corners, ColorIndex color) {
    return mesh_of(std::move(corners), {{0, 1, 2, 3}}, color);
  };
  Mesh head = upright({{-6, 0, 0}, {6.3, 0, 0}, {6.3, 10.4, 0}, {-6, 10.4, 0}}, 9);
  ops::append(head, upright({{-3, 2, 1}, {3, 3.4, 1}, {3, 4, 1}, {-3, 2.6, 1}}, 2));
  ops::append(head, upright({{1, 6, 1}, {2.74, 6, 1}, {2.74, 7, 1}, {1, 7, 1}}, 0));
  Scene scene = scene_of(head);
  scene.objects.push_back(
      {"Post", upright({{10.45, -12, 0}, {13.45, -12, 0}, {13.45, 0.45, 0}, {10.45, 0.45, 0}}, 4)});
  scene.clips = {{"Bob"}};
  return scene;
}

PictureFrames sprites_of_bobbing(const Scene& scene) {
  return {scene,
          {.shot = {.size = {32, 32},
                    .camera = Framing::ortho,
                    .distance = 100,
                    .focal = 100,
                    .shading = false,
                    .background = std::nullopt,
                    .look_at = Vec3(0)},
           .frames = 12,
           .clip = "Bob",
           .finish = {.colors = {.shades = 1}}},
          PictureFormat::png};
}

/// The pixels of one color, counted from the first of them if `is_relative`.
std::vector<std::ptrdiff_t> places_in_color(const Image& image, Rgb color, bool is_relative) {
  std::vector<std::ptrdiff_t> places;
  const auto first = std::ranges::find(image.pixels, to_pixel(color));
  for (auto pixel = first; pixel != image.pixels.end(); ++pixel) {
    if (*pixel == to_pixel(color))
      places.push_back(pixel - (is_relative ? first : image.pixels.begin()));
  }
  return places;
}

TEST(Sprites, AHeadThatBobsKeepsItsPixelsAndWhatStandsStillStays) {
  Scene scene = head_beside_post();
  scene.objects[0].rig.motions[ClipId(0)].move = {{0, Vec3(0)}, {0.5, Vec3(-1.3, 2.2, 0)}};
  PictureFrames frames = sprites_of_bobbing(scene);
  const Image first = frames.draw(0);
  for (int frame = 1; frame < frames.count(); ++frame) {
    const Image image = frames.draw(frame);
    for (const ColorIndex index : {9, 2, 0, 4}) {
      const Rgb color = scene.palette[index].color;
      EXPECT_EQ(places_in_color(image, color, index != 4),
                places_in_color(first, color, index != 4))
          << frame << ' ' << index;
    }
  }
  const Rgb mouth = scene.palette[2].color;
  EXPECT_EQ(places_in_color(frames.draw(6), mouth, false).at(0),
            places_in_color(first, mouth, false).at(0) - 2 * 32 - 1);
}

TEST(Sprites, AnEyeBetweenTwoSizesKeepsOne) {
  Scene scene = head_beside_post();
  scene.objects[0].rig.motions[ClipId(0)].scale = {{0, Vec3(0.92, 1, 1)}, {0.5, Vec3(1.08, 1, 1)}};
  PictureFrames frames = sprites_of_bobbing(scene);
  for (int frame = 0; frame < frames.count(); ++frame)
    EXPECT_EQ(places_in_color(frames.draw(frame), scene.palette[0].color, true).size(), 1) << frame;
}

TEST(Sprites, ANormalMapMatchesItsSheet) {
  const Sandbox sandbox;
  const PictureOptions options{.shot = {.size = {24, 24},
                                        .orbit = {0, 30},
                                        .camera = Framing::ortho,
                                        .background = std::nullopt},
                               .directions = 4,
                               .finish = {.colors = {.shades = 2}, .normals = true}};
  EXPECT_EQ(save_picture(scene_of(manual_cube()), sandbox / "a.png", options).size(), 3);
  const Image sheet = decode_image(read_file(sandbox / "a.png", max_image_file_bytes));
  const Image normals = decode_image(read_file(sandbox / "a-normals.png", max_image_file_bytes));
  EXPECT_TRUE(std::ranges::equal(sheet.pixels, normals.pixels, {}, alpha_of, alpha_of));
  // Seen from 30 degrees above, a wall has the normal (0, -0.5, 0.866), and the top (0, 0.866,
  // 0.5).
  EXPECT_THAT(distinct_pixels(normals),
              ElementsAre(0, to_pixel({128, 238, 191}), to_pixel({128, 64, 238})));
}

}  // namespace
}  // namespace ved::test
