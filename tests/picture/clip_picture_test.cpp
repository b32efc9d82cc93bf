#include <gif_lib.h>

#include <nlohmann/json.hpp>

#include "open_gif.hpp"
#include "target/target_support.hpp"
#include "ved/io/formats.hpp"
#include "ved/io/image_file.hpp"
#include "ved/picture/picture.hpp"

namespace ved::test {
namespace {

/// A body with a lid. In "hop" the lid rises by 200 and falls. In "slide" it goes 300 to the right.
Scene lidded_box() {
  Scene scene = scene_of(box({-100, 0, -60}, {100, 100, 60}));
  scene.clips = {{"hop", 0.8, true}, {"slide", 0.6, false}};
  Object lid{"Lid", box({-100, 100, -60}, {40, 140, 60})};
  lid.rig.motions[ClipId(0)].move = {{0, Vec3(0)}, {0.4, {0, 200, 0}}};
  lid.rig.motions[ClipId(1)].move = {{0, Vec3(0)}, {0.6, {300, 0, 0}}};
  scene.objects.push_back(lid);
  return scene;
}

Scene with_lid_moved(const Vec3& by) {
  Scene scene = scene_of(box({-100, 0, -60}, {100, 100, 60}));
  scene.objects.push_back({"Lid", box(Vec3(-100, 100, -60) + by, Vec3(40, 140, 60) + by)});
  return scene;
}

ShotOptions sprite_shot() {
  return {.size = {40, 32}, .orbit = {0, 30}, .camera = Framing::ortho, .background = std::nullopt};
}

Image cell_of(const Image& sheet, const nlohmann::json& box) {
  Image cell{{box["w"], box["h"]}};
  for (int y = box["y"], row = 0; row < cell.size.height; ++row) {
    for (int x = box["x"], column = 0; column < cell.size.width; ++column)
      cell.pixels.push_back(sheet.at(x + column, y + row));
  }
  return cell;
}

std::vector<int> gif_delays(const Path& path) {
  std::ifstream file(path, std::ios::binary);
  GifFileType* gif = open_gif(file);
  EXPECT_EQ(DGifSlurp(gif), GIF_OK);
  std::vector<int> delays;
  for (int i = 0; i < gif->ImageCount; ++i) {
    GraphicsControlBlock control{};
    DGifSavedExtensionToGCB(gif, i, &control);
    delays.push_back(control.DelayTime);
  }
  DGifCloseFile(gif, nullptr);
  return delays;
}

std::string refusal_of(const PictureOptions& options, PictureFormat format = PictureFormat::png) {
  return error_of([&] { const Storyboard board(lidded_box(), options, format); });
}

TEST(ClipPicture, APoseIsAStillModelInEveryFormat) {
  PictureOptions still{.shot = {.size = {128, 128}, .orbit = {30, 20}}, .frames = 1};
  for (const bool as_target : {false, true}) {
    if (as_target) still.target = load_target("pico8");
    PictureOptions posed = still;
    posed.clip = "hop";
    posed.time = 0.2;
    for (const auto format : {PictureFormat::png, PictureFormat::gif, PictureFormat::svg}) {
      if (as_target && format == PictureFormat::svg) continue;
      EXPECT_TRUE(encode_picture(lidded_box(), format, posed) ==
                  encode_picture(with_lid_moved({0, 100, 0}), format, still));
    }
  }
}

TEST(ClipPicture, AGifKeepsTheClipsSpeedAndLoopsOnlyIfItDoes) {
  const Sandbox box;
  save_picture(lidded_box(), box / "hop.gif", {.shot = {.size = {96, 96}}, .clip = "hop"});
  EXPECT_EQ(gif_delays(box / "hop.gif"), std::vector(20, 4));
  EXPECT_THAT(box.read("hop.gif"), HasSubstr("NETSCAPE2.0"));
  save_picture(lidded_box(), box / "slide.gif",
               {.shot = sprite_shot(), .frames = 4, .clip = "slide"});
  EXPECT_EQ(gif_delays(box / "slide.gif"), std::vector(4, 20));
  EXPECT_THAT(box.read("slide.gif"), testing::Not(HasSubstr("NETSCAPE2.0")));
}

TEST(ClipSheet, EachCellIsASingleRenderAtOneScaleAndAnchor) {
  const Sandbox box;
  const PictureOptions options{
      .shot = sprite_shot(), .frames = 4, .all_clips = true, .directions = 4};
  save_picture(lidded_box(), box / "all.png", options);
  const auto index = nlohmann::json::parse(box.read("all.json"));
  const Image sheet = decode_image(box.read("all.png"));
  ASSERT_EQ(sheet.size, (Size{4 * 40, 8 * 32}));
  const Vec2 anchor(index["meta"]["anchor"]["x"].get<double>(),
                    index["meta"]["anchor"]["y"].get<double>());
  const Camera first = PictureFrames(lidded_box(), options, PictureFormat::png).camera(0);
  const std::array<std::array<Vec3, 4>, 2> moves{
      {{{{0, 0, 0}, {0, 100, 0}, {0, 200, 0}, {0, 100, 0}}},
       {{{0, 0, 0}, {100, 0, 0}, {200, 0, 0}, {300, 0, 0}}}}};
  for (int i = 0; i < 32; ++i) {
    const int row = i / 4;
    const auto& place = index["frames"][i]["frame"];
    EXPECT_EQ(place["x"], i % 4 * 40);
    EXPECT_EQ(place["y"], row * 32);
    // The model is turned here, and the camera is the same for all.
    Scene pose = with_lid_moved(moves[row / 4][i % 4]);
    for (Object& object : pose.objects) object.mesh = rotated(object.mesh, {0, row % 4 * 90, 0});
    const Image cell = cell_of(sheet, place);
    EXPECT_TRUE(cell == draw(pose, first, {.background = 0})) << i;
    for (int x = 0; x < 40; ++x)
      EXPECT_EQ(cell.at(x, 0) | cell.at(x, 31) | cell.at(0, x % 32) | cell.at(39, x % 32), 0U);
  }
  EXPECT_LT(glm::distance(first.project(Vec3(0)).value_or(Vec2(0)), anchor), 1e-9);
  // The lid reaches 340 to each side, and the cell has a margin of 2 pixels.
  EXPECT_NEAR(first.pixels_per_unit(Vec3(0)), 18.0 / 340, 0.004);
}

TEST(ClipSheet, ItsIndexTagsEachClipAndDirection) {
  const Sandbox box;
  Scene scene = lidded_box();
  scene.clips[0].name = "a \"hop\"";
  save_picture(scene, box / "all.png",
               {.shot = sprite_shot(), .frames = 3, .all_clips = true, .directions = 2});
  const auto index = nlohmann::json::parse(box.read("all.json"));
  const auto& tags = index["meta"]["frameTags"];
  ASSERT_EQ(tags.size(), 4U);
  EXPECT_EQ(tags[1]["name"], "a \"hop\"_1");
  EXPECT_FALSE(tags[1].contains("repeat"));
  EXPECT_EQ(tags[2]["name"], "slide_0");
  EXPECT_EQ(tags[2]["from"], 6);
  EXPECT_EQ(tags[2]["to"], 8);
  EXPECT_EQ(tags[2]["repeat"], "1");
  std::vector<int> durations;
  for (int i = 3; i < 9; ++i) durations.push_back(index["frames"][i]["duration"]);
  EXPECT_THAT(durations, ElementsAre(267, 266, 267, 300, 300, 300));
  EXPECT_EQ(index["frames"][3]["angle"], 180);
  EXPECT_EQ(index["meta"]["slices"][0]["keys"][0]["pivot"], index["meta"]["anchor"]);
}

TEST(ClipSheet, NothingIsCroppedWithAFinishInPerspective) {
  ShotOptions shot = sprite_shot();
  shot.camera = Framing::fit;
  PictureFrames frames(lidded_box(),
                       {.shot = shot,
                        .frames = 4,
                        .all_clips = true,
                        .directions = 3,
                        .finish = {.shadows = true, .outline = Rgb(), .outline_width = 3}},
                       PictureFormat::png);
  for (int i = 0; i < frames.count(); ++i) {
    const Image cell = frames.draw(i);
    for (int x = 0; x < 40; ++x)
      EXPECT_EQ(cell.at(x, 0) | cell.at(x, 31) | cell.at(0, x % 32) | cell.at(39, x % 32), 0U) << i;
  }
}

TEST(ClipSheet, ATargetRoundsEveryPoseAlike) {
  // The small box is rounded by the scale, which the far lid would change if each pose had its own.
  Scene scene = scene_of(box({0.3, 0.3, 0.3}, {0.62, 0.71, 0.9}));
  scene.clips = {{"leave", 1, false}};
  scene.objects.push_back({"Lid", box({1, 1, 1}, {2, 2, 2})});
  scene.objects[1].rig.motions[ClipId(0)].move = {{0, Vec3(0)}, {1, {25, 0, 0}}};
  PictureFrames frames(scene,
                       {.shot = {.size = {128, 128}, .distance = 1.2, .look_at = Vec3(0.5)},
                        .frames = 2,
                        .target = parse_target("base = pico8\nmax-coordinate = none", "wide"),
                        .clip = "leave"},
                       PictureFormat::png);
  const Image near = frames.draw(0);
  EXPECT_NE(near.at(64, 64), near.at(0, 0));
  EXPECT_TRUE(near == frames.draw(1));
}

TEST(ClipSheet, ClipsGoOnToTheRightOfASheetThatIsFull) {
  const Storyboard board(lidded_box(),
                         {.shot = {.size = {8, 2000}}, .all_clips = true, .directions = 8},
                         PictureFormat::png);
  EXPECT_EQ(board.grid, glm::ivec2(16, 8));
  EXPECT_EQ(board.cells[64].place, glm::ivec2(8, 0));
  EXPECT_EQ(board.cell_at(0.85), 8);
}

TEST(ClipPicture, RefusesWithTheCause) {
  EXPECT_THAT(refusal_of({.clip = "fly"}), HasSubstr("hop and slide"));
  EXPECT_THAT(refusal_of({.time = 1}), HasSubstr("needs a clip"));
  EXPECT_THAT(refusal_of({.clip = "hop"}, PictureFormat::svg), HasSubstr("one pose"));
  EXPECT_THAT(refusal_of({.directions = 8}, PictureFormat::gif), HasSubstr("use .png"));
  EXPECT_THAT(refusal_of({.frames = 4, .directions = 8}), HasSubstr("choose a clip"));
  EXPECT_THAT(refusal_of({.frames = 30, .clip = "hop"}), HasSubstr("19200x480"));
  EXPECT_THAT(refusal_of({.frames = 1024, .clip = "hop", .directions = 360}),
              HasSubstr("368,640 cells"));
  EXPECT_THAT(refusal_of({.finish = {.shadows = true}}, PictureFormat::svg),
              HasSubstr("no shadows"));
  EXPECT_THAT(refusal_of({.target = load_target("pico8"), .finish = {.outline = Rgb()}}),
              HasSubstr("no shadows or outline"));
  EXPECT_THAT(refusal_of({.shot = {.size = {9000, 9000}}, .finish = {.shadows = true}}),
              HasSubstr("samples"));
}

TEST(ViewPicture, ShowsWhatTheWindowsCameraDoes) {
  for (const Projection projection : {Projection::perspective, Projection::orthographic}) {
    const Camera view{{120, 90}, orbit_rotation({25, -140, 10}), {30, 80, -20}, 333, 96,
                      projection};
    const ShotOptions shot = seen_through(view, {.size = view.size});
    EXPECT_TRUE(take_shot(lidded_box(), shot) == draw(lidded_box(), view));
    EXPECT_TRUE(
        PictureFrames(lidded_box(), {.shot = shot, .clip = "hop"}, PictureFormat::gif).draw(0) ==
        draw(lidded_box(), view));
  }
}

TEST(PictureFlags, ReachTheirOptions) {
  const Sandbox box;
  save_scene(with_lid_moved(Vec3(0)), box / "box.ved");
  const auto render = [&](std::vector<std::string> flags) {
    flags.insert(flags.begin(), {"render", "box.ved", "-o", "box.png", "--size", "40x32"});
    return box.ved(flags);
  };
  ASSERT_EQ(render({"--directions", "3", "--shadows", "--outline", "ff0080", "--outline-width", "2",
                    "--look-at", "0,50,0", "--distance", "500"})
                .status,
            0);
  const PictureOptions options{.shot = {.size = {40, 32},
                                        .distance = 500,
                                        .background = paper_color,
                                        .look_at = Vec3(0, 50, 0)},
                               .directions = 3,
                               .finish = {true, Rgb{255, 0, 128}, 2}};
  EXPECT_TRUE(box.read("box.png") ==
              encode_picture(with_lid_moved(Vec3(0)), PictureFormat::png, options));
  EXPECT_THAT(box.read("box.json"), HasSubstr("rest_2"));
  EXPECT_THAT(render({"--clip", "fly", "--time", "1"}).err, HasSubstr("no clip 'fly'"));
  EXPECT_THAT(render({"--all-clips"}).err, HasSubstr("no clips"));
  EXPECT_EQ(render({"--outline", "pink"}).status, 2);
  EXPECT_EQ(render({"--clip", "fly", "--seconds", "2"}).status, 2);
}

}  // namespace
}  // namespace ved::test
