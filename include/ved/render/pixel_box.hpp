#pragma once

#include <algorithm>

#include "ved/base/image.hpp"

namespace ved {

/// Pixels from `left` and `top` up to, but without, `right` and `bottom`.
struct PixelBox {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  static PixelBox of(Size size) { return {0, 0, size.width, size.height}; }
  int width() const { return right - left; }
  int height() const { return bottom - top; }
  Size size() const { return {width(), height()}; }
  bool empty() const { return left >= right || top >= bottom; }
  PixelBox grown(int by) const { return {left - by, top - by, right + by, bottom + by}; }
  PixelBox within(const PixelBox& other) const {
    return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
            std::min(bottom, other.bottom)};
  }
  bool meets(const PixelBox& other) const { return !within(other).empty(); }
  void add(const PixelBox& other) {
    if (other.empty()) return;
    *this = empty() ? other
                    : PixelBox{std::min(left, other.left), std::min(top, other.top),
                               std::max(right, other.right), std::max(bottom, other.bottom)};
  }
  bool operator==(const PixelBox&) const = default;
};

}  // namespace ved
