#include <set>

#include "support/pattern.hpp"
#include "target/target_support.hpp"
#include "ved/target/target_check.hpp"
#include "ved/target/target_preview.hpp"

namespace ved::test {
namespace {

constexpr std::array<const char*, 5> built_in_targets{"vga", "amiga", "gba", "pico8", "playdate"};

std::string target_error(const std::string& text) {
  return error_of([&] { parse_target(text, "my.target"); });
}

std::vector<std::string> flaws_of(const Scene& scene, const std::string& target = "scale = 1") {
  std::vector<std::string> messages;
  for (const TargetFinding& found : check_for_target(scene, parse_target(target, "my.target"))) {
    messages.push_back(found.finding.message);
  }
  return messages;
}

Scene one_face(std::vector<Vec3> dots) {
  std::vector<int> corners(dots.size());
  for (std::size_t i = 0; i < dots.size(); ++i) corners[i] = static_cast<int>(i);
  return scene_of(mesh_of(std::move(dots), {corners}));
}

Image preview_of(const Scene& scene, const Target& target, const Camera& camera,
                 const RenderOptions& options = {}) {
  TargetPreview preview;
  preview.update(scene, target);
  return preview.draw(camera, options);
}

TEST(TargetFile, ReadsTheSameHoweverItIsTyped) {
  const Target clean = parse_target(
      "base = gba\nsize = 160x128\nmax-dots = none\npalette = 000000 ff8800\n", "my.target");
  EXPECT_EQ(clean.size, (Size{160, 128}));
  EXPECT_EQ(clean.budgets.dots, std::nullopt);
  EXPECT_EQ(clean.settings.shapes, Shapes::convex);
  EXPECT_EQ(parse_target("\xEF\xBB\xBF# mine\r\nBase=GBA\r\n\r\n\tSIZE = 160 X 128 # mode "
                         "5\r\nmax_dots = \"None\"\r\npalette = #000000, #FF8800 # two",
                         "my.target"),
            clean);
}

TEST(TargetFile, ErrorsGiveTheLineAndTheCause) {
  EXPECT_EQ(target_error("\nword-bits = 12"),
            "my.target: line 2: word-bits must be 8, 16 or 32, not '12'");
  EXPECT_THAT(target_error("colours = 4"), HasSubstr("unknown key 'colours'"));
  EXPECT_THAT(target_error("size 4x4"), HasSubstr("expected KEY = VALUE"));
  EXPECT_THAT(target_error("size = 0x4"), HasSubstr("the width must be"));
  EXPECT_THAT(target_error("colors = 4\ncolors = 8"), HasSubstr("set twice"));
  EXPECT_THAT(target_error("colors = 4\nbase = vga"), HasSubstr("before the other keys"));
  EXPECT_THAT(target_error(""), HasSubstr("sets nothing"));
}

TEST(BuiltInTargets, TakeOrdinaryObjectsAsTheyAre) {
  for (const char* name : built_in_targets) {
    const Target target = load_target(name);
    for (const Scene& scene : {scene_of(manual_cube()), checkered_torus(12, 6), crossed_boxes()}) {
      // They reach past 181, so PICO-8 has a remark on their scale.
      EXPECT_THAT(check_for_target(scene, target),
                  testing::Each(testing::Field(&TargetFinding::flaw, TargetFlaw::scaled)))
          << name;
      EXPECT_NE(export_scene(scene, target.settings, "a").bytes, "");
    }
    EXPECT_EQ(filled(scene_of(manual_cube()), "{{#dots}}{{#first}}{{x}}{{/first}}{{/dots}}",
                     target.settings),
              target.name == "pico8" ? "-100" : "-200");
  }
}

TEST(BuiltInTargets, Pico8GetsOnlyNumbersThatItCanRead) {
  ExportSettings settings = load_target("pico8").settings;
  settings.tables.set();
  const std::string lua = export_scene(checkered_torus(12, 6), settings, "a").bytes;
  EXPECT_EQ(first_match(lua, "[0-9]e|[^.0-9][0-9]{5}|[A-Z]"), "");
  settings.word_bits = 32;
  settings.scale = 200;
  EXPECT_THAT(error_of([&] { export_scene(scene_of(manual_cube()), settings, "a"); }),
              HasSubstr("-32767 to 32767"));
}

TEST(TargetCheck, FindsWhatRoundingBreaks) {
  EXPECT_THAT(flaws_of(one_face({{0, 0, 0}, {40000, 0, 0}, {0, 9, 0}})),
              ElementsAre("1 dot outside -32768 to 32767: 1"));
  EXPECT_THAT(flaws_of(one_face({{0, 0, 0}, {0.3, 0, 0}, {0, 90, 0}})),
              ElementsAre("2 dots collapsed by rounding: 0, 1",
                          "1 polygon left without area by rounding: 0"));
  EXPECT_THAT(flaws_of(one_face({{0, 0.4, 0}, {100, 1.4, 0}, {90, 1.2, 0}})),
              ElementsAre("1 polygon flipped by rounding: 0"));
  EXPECT_THAT(
      flaws_of(one_face({{0, -50, 0}, {100, -50, 0}, {100, 1.6, 0}, {50, 1.2, 0}, {0, 0.6, 0}})),
      ElementsAre("1 polygon turned concave by rounding: 0"));
  EXPECT_THAT(flaws_of(one_face({{0, 0, 0}, {9, 0, 0.4}, {9, 9, 0.8}, {0, 9, 0.4}})),
              ElementsAre("1 polygon warped by rounding: 0"));
}

TEST(TargetCheck, LooksAtPolygonsAsTheyAreExported) {
  const Scene scene = scene_of(concave_polygon());
  const std::string wrong_start = "1 polygon whose first three corners give the wrong normal: 0";
  EXPECT_THAT(flaws_of(scene), ElementsAre(wrong_start));
  EXPECT_THAT(flaws_of(one_face({{0, 0, 0}, {5, 0, 0}, {9, 0, 0}, {0, 9, 0}})),
              ElementsAre(wrong_start));
  EXPECT_THAT(flaws_of(scene, "convex = yes"), testing::IsEmpty());
  EXPECT_THAT(flaws_of(scene, "convex = yes\npolygons = any"),
              ElementsAre(wrong_start, HasSubstr("cannot fill")));
}

TEST(TargetCheck, NamesTheOwnHalfOfAMirroredObject) {
  Scene scene = crossed_boxes();
  scene.objects[1].mirror = Mirror{Axis::x, 16400};
  const auto findings = check_for_target(scene, load_target("vga"));
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_EQ(findings[0].object, 1U);
  EXPECT_THAT(findings[0].finding.dots, ElementsAre(0U, 1U, 4U, 5U));
}

TEST(TargetCheck, BudgetsCountWhatIsExported) {
  const Scene cube = scene_of(manual_cube());
  // 24 coordinates, 6 polygons of 5 words and 6 colors are 60 words.
  EXPECT_THAT(flaws_of(cube, "max-dots = 8\nmax-polygons = 6\nmax-corners = 4\nmax-bytes = 120"),
              testing::IsEmpty());
  EXPECT_THAT(flaws_of(cube, "max-dots = 7\nmax-corners = 3\nmax-bytes = 119"),
              ElementsAre(HasSubstr("6 polygons over the budget of 3 corners"),
                          "8 dots, over the budget of 7", "120 bytes, over the budget of 119"));
  EXPECT_EQ(budget_meters(cube, parse_target("polygons = triangles", "a"))[1].used, 12U);
}

TEST(TargetPreview, HasTheTargetsSizeAndOnlyItsColors) {
  const std::array<Size, 5> sizes{{{320, 240}, {320, 256}, {240, 160}, {128, 128}, {400, 240}}};
  const std::array<std::size_t, 5> counts{256, 32, 256, 16, 2};
  for (std::size_t i = 0; i < built_in_targets.size(); ++i) {
    const Target target = load_target(built_in_targets[i]);
    const Image image = preview_of(checkered_torus(16, 8), target,
                                   classic_camera({640, 480}, rotation_xyz({40, 20, 0})));
    EXPECT_EQ(image.size, sizes[i]);
    const std::set<Pixel> colors(image.pixels.begin(), image.pixels.end());
    EXPECT_LE(colors.size(), counts[i]);
    EXPECT_GE(colors.size(), std::min<std::size_t>(counts[i], 10));
    for (const Pixel pixel : colors) {
      const std::vector<Rgb>& fixed = target.settings.screen.fixed;
      EXPECT_TRUE(fixed.empty() || std::count(fixed.begin(), fixed.end(), rgb_of(pixel)) == 1);
      EXPECT_TRUE(target.name != "amiga" || (pixel >> 4 & 0x0f0f0f) == (pixel & 0x0f0f0f));
    }
  }
}

TEST(TargetPreview, DithersGrayToHalfOfThePixels) {
  Scene scene = scene_of(manual_cube());
  scene.palette = {{{Rgb::from_hex(0x808080), {}}}};
  const Image image = preview_of(scene, load_target("playdate"), classic_camera({400, 240}));
  int white = 0;
  for (int i = 0; i < 64; ++i)
    white += static_cast<int>(rgb_of(image.at(196 + i % 8, 116 + i / 8)).r == 255);
  EXPECT_EQ(white, 32);
}

TEST(TargetPreview, ShowsRoundingAndPaintersErrors) {
  const Target target = parse_target("scale = 1", "plain.target");
  const Camera camera = classic_camera({320, 240}, rotation_xyz({30, 40, 0}));
  const RenderOptions plain{.shading = false};
  EXPECT_EQ(preview_of(crossed_boxes(), target, camera, plain),
            draw(crossed_boxes(), camera, {.sort = SortMode::painter, .shading = false}));
  Camera near = camera;
  near.distance = 8;
  EXPECT_EQ(preview_of(scene_of(box(Vec3(-1.4), Vec3(1.4))), target, near, plain),
            draw(scene_of(box(Vec3(-1), Vec3(1))), near, plain));
}

TEST(TargetPreview, DrawsDarkLinesInTheirOwnColor) {
  Scene scene = scene_of(mesh_of({{-300, 0, 0}, {300, 50, 0}}, {{0, 1}}, 0));
  scene.palette = {{{Rgb::from_hex(0x1d2b53), {}}}};
  for (const DrawMode mode : {DrawMode::dots, DrawMode::wire, DrawMode::solid}) {
    const Image image =
        preview_of(scene, load_target("pico8"), classic_camera({128, 128}), {.mode = mode});
    EXPECT_THAT(std::set(image.pixels.begin(), image.pixels.end()),
                ElementsAre(to_pixel({}), to_pixel(Rgb::from_hex(0x1d2b53))));
  }
}

TEST(ScreenPalette, GrayStaysGrayWhenShadesRunShort) {
  const Palette palette = default_palette();
  const ScreenPalette fitted = fit_palette(palette, used_colors(manual_cube(), palette),
                                           {.count = 32, .channel_bits = 4, .shades = 8});
  for (const Shade& shade : fitted.ramp(1))
    EXPECT_EQ(fitted.colors[shade.color].r, fitted.colors[shade.color].b);
}

TEST(TargetPreview, FollowsEdits) {
  const Target target = load_target("amiga");
  const Camera camera = classic_camera({320, 256}, rotation_xyz({30, 40, 0}));
  TargetPreview preview;
  preview.update(scene_of(manual_cube()), target);
  preview.update(crossed_boxes(), target);
  EXPECT_EQ(preview.draw(camera), preview_of(crossed_boxes(), target, camera));
}

}  // namespace
}  // namespace ved::test
