#include "ved/io/image_file.hpp"

#include "io_support.hpp"

namespace ved::test {
namespace {

/// A 24-bit BMP whose rows need no padding.
std::string bmp_file(std::int32_t width, std::int32_t height, std::string_view pixels) {
  return "BM" +
         packed<std::int32_t>({0, 0, 54, 40, width, height, 1 + (24 << 16), 0, 0, 0, 0, 0, 0}) +
         std::string(pixels);
}

TEST(ImageFile, PixelsAreRgbaFromTheTop) {
  const Image image = decode_image(bmp_file(4, 2, repeated("\1\2\3", 4) + repeated("\4\5\6", 4)));
  EXPECT_EQ(image.size, (Size{4, 2}));
  EXPECT_EQ(image.at(0, 0), to_pixel({6, 5, 4}));
}

TEST(ImageFile, APngKeepsItsAlpha) {
  const Image image{{2, 1}, {to_pixel({1, 2, 3}, 0), to_pixel({250, 5, 6}, 128)}};
  EXPECT_EQ(decode_image(encode_png(image)), image);
}

TEST(ImageFile, DamageAndHugeImagesAreRefused) {
  const auto error_for = [](const std::string& bytes) {
    return error_of([&] { decode_image(bytes); });
  };
  EXPECT_THAT(error_for("hello"), HasSubstr("not a PNG"));
  EXPECT_THAT(error_for(encode_png({{1, 1}, {0}}).substr(0, 45)), HasSubstr("damaged"));
  EXPECT_THAT(error_for(bmp_file(16'388, 1, "")), HasSubstr("16388x1"));
  EXPECT_THAT(error_for(bmp_file(9000, -9000, "")), HasSubstr("9000x9000"));
}

}  // namespace
}  // namespace ved::test
