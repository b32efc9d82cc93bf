#include <nlohmann/json.hpp>

#include "target/target_support.hpp"
#include "ved/io/formats.hpp"
#include "ved/io/image_file.hpp"

namespace ved::test {
namespace {

class EngineCli : public testing::Test {
 protected:
  void SetUp() override {
    save_scene(scene_of(manual_cube()), sandbox / "cube.ved");
    save_scene(crossed_boxes(), sandbox / "boxes.ved");
  }

  Sandbox sandbox;
};

TEST_F(EngineCli, CheckFailsOnErrorsButNotOnRemarks) {
  save_scene(scene_of(concave_polygon()), sandbox / "open.ved");
  const RunResult open = sandbox.ved({"check", "open.ved"});
  EXPECT_EQ(open.status, 0);
  EXPECT_THAT(open.out, HasSubstr("remark: 1 concave polygon: 0"));
  EXPECT_EQ(sandbox.ved({"check", "open.ved", "--target", "vga"}).status, 1);
  EXPECT_EQ(sandbox.ved({"check", "cube.ved", "--target", "VGA"}).status, 0);

  const RunResult small =
      sandbox.ved({"check", "cube.ved", "--target", "vga", "--word-bits", "8", "--json"});
  EXPECT_EQ(small.status, 1);
  const auto json = nlohmann::json::parse(small.out);
  EXPECT_EQ(json["findings"][0]["kind"], "overflow");
  EXPECT_EQ(json["findings"][0]["dots"].size(), 8U);
  EXPECT_EQ(json["draw_order"]["verdict"], "convex");
}

TEST_F(EngineCli, CheckReportsDrawOrder) {
  const RunResult result = sandbox.ved({"check", "boxes.ved", "--draw-order"});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out, testing::AllOf(HasSubstr("needs a BSP tree"), HasSubstr("--rotate")));
}

TEST_F(EngineCli, FindsTheUsersTargetAndItsTemplate) {
  sandbox.write("config/ved/targets/Mine.target", "max-dots = 4\ntemplate = count.txt.mustache");
  sandbox.write("config/ved/targets/count.txt.mustache", "{{name}} {{dots.size}}");
  EXPECT_EQ(sandbox.ved({"check", "cube.ved", "--target", "mine"}).status, 1);
  EXPECT_EQ(sandbox.ved({"export", "cube.ved", "-o", "out", "--target", "mine"}).status, 0);
  EXPECT_EQ(sandbox.read("out"), "cube 8");
  EXPECT_THAT(sandbox.ved({"check", "cube.ved", "--target", "yours"}).err,
              HasSubstr("playdate or mine"));
}

TEST_F(EngineCli, ExportFallsBackOnTheDocumentsTargetAndRepeatsItself) {
  EXPECT_EQ(sandbox.ved({"export", "boxes.ved", "-o", "a"}).status, 2);
  Scene scene = crossed_boxes();
  scene.target = "amiga";
  save_scene(scene, sandbox / "boxes.ved");
  sandbox.ved({"export", "boxes.ved", "-o", "a", "--tables", "all"});
  sandbox.ved({"export", (sandbox / "boxes.ved").string(), "-o", "b", "--tables", "all", "--target",
               "amiga"});
  EXPECT_THAT(sandbox.read("a"), HasSubstr("dc.w"));
  EXPECT_EQ(sandbox.read("a"), sandbox.read("b"));
}

TEST_F(EngineCli, AFailedExportLeavesTheOldFile) {
  sandbox.write("cube.h", "old");
  const RunResult overflow =
      sandbox.ved({"export", "cube.ved", "-o", "cube.h", "--template", "c", "--scale", "200"});
  EXPECT_EQ(overflow.status, 1);
  EXPECT_THAT(overflow.err, HasSubstr("cube.ved: dot 0: x is -40000"));
  EXPECT_EQ(
      sandbox.ved({"export", "cube.ved", "-o", "cube.h", "--template", "c", "--scale", "0"}).status,
      2);
  EXPECT_EQ(sandbox.read("cube.h"), "old");
  sandbox.ved({"convert", "cube.ved", "cube.obj"});
  EXPECT_THAT(sandbox.ved({"export", "cube.obj", "-o", "./cube.obj", "--template", "c"}).err,
              HasSubstr("its own input"));
}

TEST_F(EngineCli, TheExtensionPicksAFittingTemplateOrFails) {
  const auto written = [&](const std::string& output, const std::string& target) {
    const RunResult result = sandbox.ved({"export", "cube.ved", "-o", output, "--target", target});
    return result.status == 0 ? sandbox.read(output) : result.err;
  };
  EXPECT_THAT(written("a.c", "amiga"), HasSubstr("static const"));
  EXPECT_THAT(written("a.s", "amiga"), HasSubstr("dc.w"));
  EXPECT_THAT(written("a.asm", "vga"), HasSubstr("--template nasm, m68k or ca65"));
  for (int again = 0; again < 2; ++again)
    EXPECT_THAT(written("a.p8", "pico8"), testing::StartsWith("pico-8 cartridge"));
  sandbox.write("a.p8", sandbox.read("a.p8") + "function _draw() end\n");
  EXPECT_THAT(written("a.p8", "pico8"), HasSubstr("holds more than a model"));
}

TEST_F(EngineCli, MakeFollowsTheDepfile) {
  sandbox.write("my $(x) #1.txt.mustache", "{{dots.size}}");
  sandbox.write("mine.target", "max-dots = 4");
  std::vector<std::string> words{
      "export",    "cube.ved",    "-o",         "out",
      "--target",  "mine.target", "--template", "my $(x) #1.txt.mustache",
      "--depfile", "out.d"};
  EXPECT_THAT(sandbox.ved(words).err, HasSubstr("8 dots, over the budget of 4"));
  sandbox.write("Makefile", "out:\n\ttouch out\ninclude out.d\n");
  EXPECT_EQ(sandbox.run({"make", "-q"}).status, 0);
  for (const char* input : {"cube.ved", "mine.target", "my $(x) #1.txt.mustache"})
    EXPECT_EQ(sandbox.run({"make", "-q", "-W", input}).status, 1) << input;
  words.back() = "cube.ved";
  EXPECT_THAT(sandbox.ved(words).err, HasSubstr("its own input"));
  EXPECT_THAT(sandbox.ved({"export", "cube.ved", "-o", "a;b.h", "--depfile", "d"}).err,
              HasSubstr("cannot name"));
}

TEST_F(EngineCli, ATargetSortsAsItIsTold) {
  const auto picture = [&](std::vector<std::string> words) {
    words.insert(words.begin(),
                 {"render", "boxes.ved", "-o", "a.png", "--target", "vga", "--rotate", "30,40,0"});
    sandbox.ved(words);
    return sandbox.read("a.png");
  };
  EXPECT_EQ(picture({}), picture({"--sort", "painter"}));
  EXPECT_NE(picture({}), picture({"--sort", "depth"}));
}

TEST_F(EngineCli, AConvexModelTakesItsDrawOrder) {
  EXPECT_EQ(sandbox.ved({"edit", "cube.ved", "-o", "same.ved", "-c", "draw-order.apply"}).status,
            0);
  EXPECT_EQ(load_scene(sandbox / "same.ved").scene.objects[0].mesh, manual_cube());
}

TEST_F(EngineCli, RenderWritesEachKindOfPicture) {
  const auto render = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {"render", "cube.ved", "-o"});
    return sandbox.ved(words).status;
  };
  EXPECT_EQ(render({"a.png", "--target", "gba"}), 0);
  EXPECT_EQ(decode_image(sandbox.read("a.png")).size, (Size{240, 160}));
  EXPECT_EQ(render({"b.png", "--frames", "4", "--size", "20x10"}), 0);
  EXPECT_EQ(decode_image(sandbox.read("b.png")).size, (Size{40, 20}));
  EXPECT_EQ(render({"c.GIF", "--size", "20x10"}), 0);
  EXPECT_THAT(sandbox.read("c.GIF"), testing::StartsWith("GIF89a"));
  EXPECT_EQ(render({"d.svg"}), 0);
  EXPECT_EQ(render({"d.svg", "--frames", "4"}), 2);
  EXPECT_EQ(render({"d.jpg"}), 2);
}

}  // namespace
}  // namespace ved::test
