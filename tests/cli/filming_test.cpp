#include <gmock/gmock.h>

#include "support/sandbox.hpp"
#include "ved/io/image_file.hpp"

namespace ved::test {
namespace {

using testing::HasSubstr;

/// A white cube of side 100. `Near` is 100 from its front face, and `Far` is 200 from it. With an
/// angle of 90 degrees, that face fills a half or a quarter of the picture's height.
class Filming : public ::testing::Test {
 protected:
  Filming() {
    sandbox.write("film.txt",
                  "add.cube size=100 color=9\nlight ambient=1\nbackground rgb=0000c8\n"
                  "camera.add name=Near at=0,0,150 look-at=0,0,0 fov=90\n"
                  "camera.add name=Far at=0,0,250 look-at=0,0,0 fov=90\n"
                  "clip.add name=film seconds=4 loop=no\nclip.time at=1\ncamera.cut\n"
                  "clip.time at=2\nkey.hide object=0\nfade.out\n");
    EXPECT_EQ(sandbox.ved({"edit", "-o", "film.ved", "--script", "film.txt"}).status, 0);
  }

  RunResult render(std::vector<std::string> words) const {
    words.insert(words.begin(), {"render", "film.ved"});
    return sandbox.ved(words);
  }

  Image picture(std::vector<std::string> words) const {
    words.insert(words.end(), {"-o", "-", "--size", "120x80"});
    return decode_image(render(words).out);
  }

  static std::ptrdiff_t white_pixels(const Image& image) {
    return std::ranges::count(image.pixels, to_pixel({255, 255, 255}));
  }

  Sandbox sandbox;
};

TEST_F(Filming, ACameraSeesWhatItsAngleSays) {
  EXPECT_EQ(white_pixels(picture({"--through", "Near"})), 40 * 40);
  EXPECT_EQ(white_pixels(picture({"--through", "Far"})), 20 * 20);
  EXPECT_THAT(render({"-o", "a.png", "--through", "Eye"}).err, HasSubstr("has Near and Far"));
  EXPECT_EQ(render({"-o", "a.png", "--through", "Far", "--view", "top"}).status, 2);
}

TEST_F(Filming, AClipFollowsItsCutsUnlessACameraIsNamed) {
  EXPECT_EQ(white_pixels(picture({"--clip", "film", "--time", "0.5"})), 40 * 40);
  EXPECT_EQ(white_pixels(picture({"--clip", "film", "--time", "1.5"})), 20 * 20);
  EXPECT_EQ(white_pixels(picture({"--clip", "film", "--time", "1.5", "--through", "Near"})), 1600);
}

TEST_F(Filming, TheDocumentsBackgroundGivesWayToTheOption) {
  EXPECT_EQ(picture({}).at(0, 0), to_pixel({0, 0, 200}));
  EXPECT_EQ(picture({"--background", "000000"}).at(0, 0), to_pixel({}));
  EXPECT_EQ(alpha_of(picture({"--background", "none"}).at(0, 0)), 0);
  EXPECT_THAT(render({"-o", "-", "--format", "svg", "--through", "Far"}).out, HasSubstr("0000c8"));
}

TEST_F(Filming, NumberedFramesCutVanishAndFade) {
  ASSERT_EQ(
      render({"--clip", "film", "--fps", "1", "--size", "120x80", "-o", "out/f%03d.png"}).status,
      0);
  const auto frame = [&](const std::string& number) {
    return decode_image(sandbox.read("out/f00" + number + ".png"));
  };
  EXPECT_EQ(white_pixels(frame("1")), 40 * 40);
  EXPECT_EQ(white_pixels(frame("2")), 20 * 20);
  EXPECT_THAT(frame("3").pixels, testing::Each(to_pixel({0, 0, 200})));
  EXPECT_THAT(frame("4").pixels, testing::Each(to_pixel({0, 0, 100})));
  EXPECT_THAT(frame("5").pixels, testing::Each(to_pixel({})));
  EXPECT_THAT(
      render({"--clip", "film", "--frames", "2", "--size", "8x8", "-o", "out/f%03d.png"}).err,
      HasSubstr("f003.png"));
}

TEST_F(Filming, AFormatSaysWhatItCannotHold) {
  EXPECT_THAT(
      sandbox.ved({"convert", "film.ved", "a.glb"}).err,
      testing::AllOf(HasSubstr("fades are left out"), HasSubstr("shrink"), HasSubstr("Cuts")));
  EXPECT_THAT(sandbox.ved({"convert", "film.ved", "a.obj"}).err,
              HasSubstr("2 cameras are left out"));
}

}  // namespace
}  // namespace ved::test
