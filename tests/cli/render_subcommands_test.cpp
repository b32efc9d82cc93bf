#include <gmock/gmock.h>

#include "render/pictures.hpp"
#include "support/pattern.hpp"
#include "support/sandbox.hpp"
#include "ved/io/formats.hpp"
#include "ved/io/image_file.hpp"

namespace ved::test {
namespace {

using ::testing::HasSubstr;

class RenderCommand : public ::testing::Test {
 protected:
  RenderCommand() { save_scene(scene_of(manual_cube()), sandbox / "cube.v10"); }

  Image picture(std::vector<std::string> options, const std::string& subcommand = "render") const {
    options.insert(options.begin(), {subcommand, "cube.v10", "-o", "out.PNG"});
    const RunResult result = sandbox.ved(options);
    EXPECT_EQ(result.status, 0) << result.err;
    return decode_image(sandbox.read("out.PNG"));
  }

  Sandbox sandbox;
};

TEST_F(RenderCommand, FramesTheFrontByDefault) {
  const Image image = picture({});
  EXPECT_EQ(image.size, (Size{640, 480}));
  EXPECT_EQ(count_of(image, plain_color(2)), 432U * 432);
}

TEST_F(RenderCommand, FollowsItsOptions) {
  EXPECT_EQ(count_of(picture({"--camera", "classic", "--size", "320X240", "--view", "top"}),
                     plain_color(5)),
            124U * 124);
  EXPECT_EQ(picture({"--rotate", "0,-90,0"}).at(320, 240), plain_color(3));
  EXPECT_EQ(picture({"--light", "1,0,0", "--ambient", "0.5"}).at(320, 240),
            to_pixel({114, 28, 26}));
  EXPECT_EQ(picture({"--light", "1,0,0", "--no-shading"}).at(320, 240), plain_color(2));
  EXPECT_EQ(picture({"--mode", "wire", "--background", "102030"}).at(320, 240),
            to_pixel({16, 32, 48}));
  EXPECT_EQ(alpha_of(picture({"--background", "none", "--antialias", "2"}).at(0, 0)), 0);
}

TEST_F(RenderCommand, RunsThePlainRenderer) {
  EXPECT_EQ(count_of(picture({"--renderer", "plain"}), plain_color(2)), 432U * 432);
  const RunResult wire =
      sandbox.ved({"render", "cube.v10", "-o", "a.png", "--renderer", "plain", "--mode", "wire"});
  EXPECT_THAT(wire.err, HasSubstr("draws solid faces"));
}

TEST_F(RenderCommand, RefusesWrongValuesByName) {
  sandbox.write("out.png", "kept");
  for (const auto& [option, value] :
       std::vector<std::pair<std::string, std::string>>{{"--size", "640"},
                                                        {"--size", "0x5"},
                                                        {"--size", "99999x99999"},
                                                        {"--mode", "flat"},
                                                        {"--rotate", "1,nan,2"},
                                                        {"--distance", "0"},
                                                        {"--ambient", "2"},
                                                        {"--background", "red"},
                                                        {"--antialias", "0"},
                                                        {"--threads", "0"},
                                                        {"--light", "0,0,0"}}) {
    const RunResult result = sandbox.ved({"render", "cube.v10", "-o", "out.png", option, value});
    EXPECT_EQ(result.status, 2) << option;
    EXPECT_THAT(result.err, HasSubstr(option.substr(2)));
  }
  EXPECT_EQ(sandbox.ved({"render", "missing.v10", "-o", "out.png"}).status, 1);
  EXPECT_EQ(sandbox.read("out.png"), "kept");
}

TEST_F(RenderCommand, BenchReportsAndSavesItsLastFrame) {
  // The last of four frames has turned 270 degrees, which brings the right side to the front.
  EXPECT_EQ(picture({"--frames", "4", "--camera", "classic"}, "bench").at(320, 240),
            plain_color(3));
  const RunResult result = sandbox.ved({"bench", "cube.v10", "--json", "--frames", "3"});
  EXPECT_NE(first_match(result.out, "\"median_ms\": [0-9]+\\.[0-9]+,"), "");
  EXPECT_THAT(result.out, HasSubstr("\"frames\": 3,"));
}

}  // namespace
}  // namespace ved::test
