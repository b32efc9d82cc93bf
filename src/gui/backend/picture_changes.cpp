#include "gui/backend/picture_changes.hpp"

#include <algorithm>
#include <cstring>

namespace ved::gui {

std::vector<PixelBox> copy_changes(const Image& picture, Image& copy) {
  constexpr int band_height = 64;
  constexpr int step = 32;
  const int width = picture.size.width;
  std::vector<PixelBox> patches;
  for (int top = 0; top < picture.size.height; top += band_height) {
    const int bottom = std::min(top + band_height, picture.size.height);
    int left = width;
    int right = 0;
    for (int y = top; y < bottom; ++y) {
      const Pixel* now = picture.pixels.data() + static_cast<std::size_t>(y) * width;
      Pixel* old = copy.pixels.data() + static_cast<std::size_t>(y) * width;
      const auto same = [&](int from, int to) {
        return from >= to || std::memcmp(now + from, old + from, (to - from) * sizeof(Pixel)) == 0;
      };
      // The band's rectangle only grows, so a row is compared only outside it.
      while (!same(0, left)) left = std::max(left - step, 0);
      right = left < width ? std::max(right, left) : right;
      while (left < width && !same(right, width)) right = std::min(right + step, width);
      if (left < right) std::copy(now + left, now + right, old + left);
    }
    if (left < right) patches.push_back({left, top, right, bottom});
  }
  return patches;
}

}  // namespace ved::gui
