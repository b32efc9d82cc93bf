#include "gui/backend/picture_changes.hpp"

#include <gtest/gtest.h>

#include <random>

namespace ved::gui {

TEST(PictureChanges, CoverEveryChangedPixelAndLittleElse) {
  std::mt19937 random(1);
  Image picture{{301, 150}, std::vector<Pixel>(301 * 150)};
  Image copy = picture;
  Image screen = picture;
  EXPECT_TRUE(copy_changes(picture, copy).empty());
  for (int round = 0; round < 200; ++round) {
    const int changes = 1 + round % 5;
    for (int i = 0; i < changes; ++i) ++picture.pixels[random() % picture.pixels.size()];
    std::size_t area = 0;
    for (const PixelBox& patch : copy_changes(picture, copy)) {
      area += patch.size().area();
      for (int y = patch.top; y < patch.bottom; ++y)
        std::copy_n(&copy.at(patch.left, y), patch.width(), &screen.at(patch.left, y));
    }
    ASSERT_TRUE(screen == picture);
    ASSERT_TRUE(changes > 1 || area < picture.pixels.size() / 10);
  }
}

}  // namespace ved::gui
