#include "ved/picture/picture.hpp"

#include <gif_lib.h>

#include <nlohmann/json.hpp>
#include <random>
#include <set>

#include "open_gif.hpp"
#include "target/target_support.hpp"
#include "ved/io/image_file.hpp"
#include "ved/model/mesh_builder.hpp"

namespace ved::test {
namespace {

Image svg_drawn_by_rsvg(const Scene& scene, const ShotOptions& options) {
  const Sandbox box;
  save_picture(scene, box / "picture.SVG", {options});
  return decode_image(run_tool(box, {"rsvg-convert", "picture.SVG"}));
}

void expect_svg_like_png(const Scene& scene, ShotOptions options, int stray_pixels = 0) {
  options.size = {240, 200};
  const Image drawn = svg_drawn_by_rsvg(scene, options);
  options.antialias = 4;
  EXPECT_LE(differences_off_edges(take_shot(scene, options), drawn, 6), stray_pixels);
}

std::size_t polygons_in_svg(const Scene& scene, const ShotOptions& options) {
  const std::string svg = encode_svg(scene, options);
  std::size_t count = 0;
  for (auto at = svg.find("<polygon"); at != svg.npos; at = svg.find("<polygon", at + 1)) ++count;
  return count;
}

struct DecodedGif {
  std::vector<Image> frames;  ///< Each on its own, as the file has no partial frames.
  GraphicsControlBlock control{};
};

DecodedGif decode_with_giflib(const Path& path) {
  DecodedGif decoded;
  std::ifstream file(path, std::ios::binary);
  GifFileType* gif = open_gif(file);
  EXPECT_EQ(DGifSlurp(gif), GIF_OK);
  for (int i = 0; i < gif->ImageCount; ++i) {
    const SavedImage& saved = gif->SavedImages[i];
    DGifSavedExtensionToGCB(gif, i, &decoded.control);
    Image& image =
        decoded.frames.emplace_back(Image{{saved.ImageDesc.Width, saved.ImageDesc.Height}});
    for (const GifByteType entry : std::span(saved.RasterBits, image.size.area())) {
      const GifColorType color = saved.ImageDesc.ColorMap->Colors[entry];
      image.pixels.push_back(entry == decoded.control.TransparentColor
                                 ? 0
                                 : to_pixel({color.Red, color.Green, color.Blue}));
    }
  }
  DGifCloseFile(gif, nullptr);
  return decoded;
}

TEST(Svg, MatchesThePng) {
  for (const Scene& scene : {checkered_torus(16, 8), crossed_boxes(), scene_of(concave_polygon()),
                             scene_of(warped_quad())}) {
    expect_svg_like_png(scene, {.rotate = {35, 25, 10}, .background = std::nullopt});
  }
  expect_svg_like_png(
      crossed_boxes(),
      {.rotate = {20, 50, 0}, .camera = Framing::ortho, .background = Rgb{9, 99, 199}});
  expect_svg_like_png(crossed_boxes(), {.rotate = {20, 50, 0}, .sort = SortMode::painter});
  expect_svg_like_png(crossed_boxes(),
                      {.rotate = {10, 40, 0}, .camera = Framing::classic, .distance = 240});
}

TEST(Svg, MatchesThePngForTangledTriangles) {
  std::mt19937 random(11);
  MeshBuilder tangle;
  for (ColorIndex color = 0; color < 30; ++color) {
    for (int corner = 0; corner < 3; ++corner)
      tangle.corners.push_back(tangle.add_dot(random_point(random, 400)));
    tangle.close_polygon({color});
  }
  // One is seen edge-on. It falls between the PNG's samples, and is a faint line in the SVG.
  expect_svg_like_png(scene_of(tangle.finish()), {}, 50);
}

TEST(Svg, HasNoCracksBetweenFaces) {
  const ShotOptions options{
      .size = {200, 200}, .rotate = {50, 10, 0}, .shading = false, .background = std::nullopt};
  const Scene scene = scene_of(torus(24, 12));
  EXPECT_EQ(differences_off_edges(take_shot(scene, options), svg_drawn_by_rsvg(scene, options), 12),
            0);
}

TEST(Svg, KeepsPolygonsWholeAndHiddenOnesOut) {
  EXPECT_EQ(polygons_in_svg(scene_of(manual_cube()), {.rotate = {30, 30, 0}}), 3U);
  EXPECT_EQ(polygons_in_svg(scene_of(concave_polygon()), {}), 1U);
  Scene scene = crossed_boxes();
  scene.objects[1].hidden = true;
  scene.objects[0].mesh.styles.edit()[1].visibility = Visibility::hidden;
  EXPECT_EQ(polygons_in_svg(scene, {.rotate = {30, 30, 0}}), 2U);
}

TEST(Svg, DrawsLinesWhereThePngHasThem) {
  Scene speared = scene_of(manual_cube());
  speared.objects.push_back({"Spear", mesh_of({{-400, 10, 0}, {400, 30, 0}}, {{0, 1}}, 9)});
  expect_svg_like_png(speared, {.rotate = {30, 40, 0}});
  for (const DrawMode mode : {DrawMode::dots, DrawMode::wire, DrawMode::outline}) {
    const ShotOptions options{
        .size = {200, 200}, .mode = mode, .rotate = {30, 40, 0}, .antialias = 2};
    const Image png = take_shot(scene_of(manual_cube()), options);
    const Image svg = svg_drawn_by_rsvg(scene_of(manual_cube()), options);
    EXPECT_EQ(differences_off_edges(png, svg, 60), 0);
    EXPECT_EQ(differences_off_edges(svg, png, 60), 0);
  }
}

TEST(Gif, LoopsThroughExactUncroppedFrames) {
  const Sandbox box;
  const PictureOptions options{
      .shot = {.size = {64, 48}, .rotate = {20, 0, 0}, .background = std::nullopt}, .frames = 12};
  save_picture(crossed_boxes(), box / "turn.gif", options);
  EXPECT_THAT(box.read("turn.gif"), HasSubstr(std::string("NETSCAPE2.0\x03\x01\0\0", 15)));
  const DecodedGif gif = decode_with_giflib(box / "turn.gif");
  ASSERT_EQ(gif.frames.size(), 12U);
  EXPECT_EQ(gif.control.DelayTime, 25);
  EXPECT_EQ(gif.control.DisposalMode, DISPOSE_BACKGROUND);
  const Camera camera = turntable_camera(crossed_boxes(), options.shot);
  for (int i = 0; i < 12; ++i) {
    const Image& frame = gif.frames[i];
    EXPECT_TRUE(frame == draw(crossed_boxes(), turned(camera, 30 * i), {.background = 0})) << i;
    for (int x = 0; x < 64; ++x) {
      EXPECT_EQ(frame.at(x, 0) | frame.at(x, 47) | frame.at(0, x % 48) | frame.at(63, x % 48), 0U);
    }
  }
}

TEST(Gif, StaysCloseWithTooManyColors) {
  const Sandbox box;
  const ShotOptions shot{.size = {160, 120}, .rotate = {40, 0, 0}, .antialias = 3};
  save_picture(checkered_torus(24, 12), box / "still.gif", {shot, 1});
  const Image exact = take_shot(checkered_torus(24, 12), shot);
  ASSERT_GT(std::set(exact.pixels.begin(), exact.pixels.end()).size(), 1000U);
  EXPECT_EQ(differences_off_edges(exact, decode_with_giflib(box / "still.gif").frames.at(0), 16),
            0);
}

TEST(Gif, TakesAnEmptyScene) {
  const Sandbox box;
  for (const std::optional<Rgb> background : {std::optional<Rgb>(), std::optional(Rgb())}) {
    save_picture({}, box / "empty.gif", {{.size = {4, 4}, .background = background}, 3});
    EXPECT_THAT(decode_with_giflib(box / "empty.gif").frames.at(0).pixels,
                testing::Each(background ? 0xff000000 : 0));
  }
}

TEST(SpriteSheet, ItsIndexFindsEachFrame) {
  const Sandbox box;
  const PictureOptions options{.shot = {.size = {32, 24}, .background = std::nullopt}, .frames = 8};
  // JSON must escape the quotes, which Windows does not allow in a name.
  const std::string name = Path::preferred_separator == '/' ? "a \"ship\"" : "a ship";
  EXPECT_THAT(save_picture(crossed_boxes(), box / (name + ".png"), options), testing::SizeIs(2));
  const auto index = nlohmann::json::parse(box.read(name + ".json"));
  const Image sheet = decode_image(box.read(index["meta"]["image"]));
  EXPECT_EQ(sheet.size, (Size{96, 72}));
  ASSERT_EQ(index["frames"].size(), 8U);
  EXPECT_EQ(index["frames"][3]["angle"], 135);
  for (const auto& entry : index["frames"]) {
    const Camera camera = turned(turntable_camera(crossed_boxes(), options.shot), entry["angle"]);
    const int left = entry["frame"]["x"];
    const int top = entry["frame"]["y"];
    Image cut{{entry["frame"]["w"], entry["frame"]["h"]}};
    for (int i = 0; i < 32 * 24; ++i) cut.pixels.push_back(sheet.at(left + i % 32, top + i / 32));
    EXPECT_TRUE(cut == draw(crossed_boxes(), camera, {.background = 0}));
  }
}

TEST(SpriteSheet, ItsIndexReplacesOnlyAnOlderIndex) {
  const test::Sandbox folder;
  const PictureOptions options{.shot = {.size = {8, 8}}, .frames = 2};
  folder.write("mine.json", "{\"dots\": []}");
  EXPECT_THROW(save_picture({}, folder / "mine.png", options), Error);
  EXPECT_EQ(folder.read("mine.json"), "{\"dots\": []}");
  save_picture({}, folder / "sheet.png", options);
  EXPECT_NO_THROW(save_picture({}, folder / "sheet.png", options));
}

TEST(TargetPicture, EnlargesPixelsToSquares) {
  PictureOptions options{.shot = {.size = {128, 128}, .rotate = {30, 30, 0}},
                         .target = load_target("pico8")};
  const Image small = PictureFrames(crossed_boxes(), options, PictureFormat::png).draw(0);
  options.shot.size = {640, 400};
  const Image large = PictureFrames(crossed_boxes(), options, PictureFormat::png).draw(0);
  int wrong = 0;
  for (int i = 0; i < 384 * 384; ++i) {
    wrong += static_cast<int>(large.at(128 + i % 384, 8 + i / 384) !=
                              small.at(i % 384 / 3, i / 384 / 3));
  }
  EXPECT_EQ(wrong, 0);
}

TEST(Picture, ACanceledOrRefusedOneLeavesTheOldFile) {
  const Sandbox box;
  Progress canceled;
  canceled.cancel();
  for (const std::string name : {"a.png", "a.svg", "a.gif"}) {
    EXPECT_THROW(save_picture(crossed_boxes(), box.write(name, "old"), {}, &canceled), Canceled);
    EXPECT_THROW(save_picture(crossed_boxes(), box / name, {{.size = {9000, 9000}}, 1000}), Error);
    EXPECT_EQ(box.read(name), "old");
  }
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(box.root()), {}), 3);
}

}  // namespace
}  // namespace ved::test
