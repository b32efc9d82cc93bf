// What the command line does when it is not told otherwise.

#include <gmock/gmock.h>

#include <algorithm>

#include "support/sandbox.hpp"
#include "ved/io/image_file.hpp"

namespace ved {

class EngineDefaults : public testing::Test {
 protected:
  void make(const std::string& script) {
    folder.write("script", script);
    ASSERT_EQ(folder.ved({"edit", "-o", "model.ved", "--script", "script"}).status, 0);
  }

  Image picture(std::vector<std::string> options) {
    options.insert(options.begin(), {"render", "model.ved", "-o", "out.png"});
    folder.ved(options);
    return decode_image(folder.read("out.png"));
  }

  test::Sandbox folder;
};

TEST_F(EngineDefaults, ADecalNeedsItsOrder) {
  make(
      "add.cube\ndot.add at=100,100,200\ndot.add at=180,100,200\ndot.add "
      "at=140,180,200\npolygon.add dots=8,9,10 color=2");
  const std::string report = folder.ved({"check", "model.ved", "--draw-order"}).out;
  EXPECT_THAT(report, testing::HasSubstr("one fixed order works"));
  EXPECT_THAT(report, testing::HasSubstr("painter's order is wrong"));
}

TEST_F(EngineDefaults, TheCheckFailsWhereTheExportWould) {
  make("add.cube size=90000");
  EXPECT_EQ(folder.ved({"check", "model.ved"}).status, 0);
  EXPECT_EQ(folder.ved({"check", "model.ved", "--word-bits", "16"}).status, 1);
  make("add.cube size=90000\ntarget name=amiga");
  EXPECT_EQ(folder.ved({"check", "model.ved"}).status, 1);
}

TEST_F(EngineDefaults, TheExtensionChoosesTheTemplateAndNoDocumentIsReplaced) {
  make("add.cube");
  folder.ved({"export", "model.ved", "-o", "cube.h", "--target", "amiga"});
  EXPECT_THAT(folder.read("cube.h"), testing::HasSubstr("#ifndef"));
  folder.write("other.ved", "precious");
  EXPECT_EQ(folder.ved({"export", "model.ved", "-o", "other.ved", "--template", "c"}).status, 1);
  EXPECT_EQ(folder.read("other.ved"), "precious");
}

TEST_F(EngineDefaults, AnIndexInACustomTemplateMustFit) {
  make("add.sphere radius=100 segments=16");
  folder.write("mine.s.mustache", "{{#dots}}db {{dot}}{{/dots}}");
  const auto result = folder.ved({"export", "model.ved", "-o", "out.s", "--template",
                                  "mine.s.mustache", "--word-bits", "8", "--index-stride", "3"});
  EXPECT_THAT(result.err, testing::HasSubstr("dot is 258"));
}

TEST_F(EngineDefaults, AProgrammablePaletteShowsTheBackground) {
  make("add.cube\ncolor index=2");
  EXPECT_EQ(picture({"--target", "amiga", "--background", "fafafa"}).at(0, 0),
            to_pixel({255, 255, 255}));
}

TEST_F(EngineDefaults, AOneBitWireframeHasWholeLines) {
  make("add.cube\ncolor index=2");
  const auto lit = [&](const std::string& target) {
    folder.write("mine.target", target);
    const Image image =
        picture({"--target", "mine.target", "--mode", "wire", "--rotate", "0,0,45"});
    return std::count_if(image.pixels.begin(), image.pixels.end(),
                         [](Pixel pixel) { return pixel != to_pixel({}); });
  };
  EXPECT_EQ(lit("base = playdate"), lit("size = 400x240"));
}

}  // namespace ved
