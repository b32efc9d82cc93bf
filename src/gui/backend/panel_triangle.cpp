#include "gui/backend/panel_triangle.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/vec4.hpp>
#include <optional>
#include <span>

#include "ved/geometry/math.hpp"

namespace ved::gui {
namespace {

using Channels = glm::dvec4;

constexpr Pixel plain_white = 0xffffffff;

/// Two channels of a pixel fit in a word with room to multiply them.
constexpr Pixel every_other = 0x00ff00ff;

/// `share` is out of 256.
Pixel mix_pixels(Pixel from, Pixel to, Pixel share) {
  const auto pair = [&](int shift) {
    return (from >> shift & every_other) * (256 - share) + (to >> shift & every_other) * share +
           0x00800080;
  };
  return (pair(0) >> 8 & every_other) | (pair(8) & ~every_other);
}

/// The window has no use for the result's alpha.
Pixel blend(Pixel under, Pixel over) {
  const Pixel alpha = alpha_of(over);
  return mix_pixels(under, over, alpha + alpha / 128);
}

Pixel tinted(Pixel texel, Pixel tint) {
  if (texel == plain_white) return tint;
  Pixel result = 0;
  for (int shift = 0; shift < 32; shift += 8)
    result |= ((texel >> shift & 255) * (tint >> shift & 255) + 127) / 255 << shift;
  return result;
}

Channels channels_of(Pixel pixel) {
  return {pixel & 255, pixel >> 8 & 255, pixel >> 16 & 255, pixel >> 24};
}

Pixel pixel_of(const Channels& channels) {
  const glm::ivec4 bytes(glm::clamp(channels, 0.0, 255.0) + 0.5);
  return to_pixel({}, bytes.a) | bytes.r | bytes.g << 8 | bytes.b << 16;
}

/// The place is in texels. Past the edge, the last ones repeat.
Pixel sample(const Bitmap& bitmap, const Vec2& place) {
  const Image& image = bitmap.image;
  const Vec2 last(image.size.width - 1, image.size.height - 1);
  if (bitmap.filter == Filter::sharp) {
    const glm::ivec2 nearest(glm::clamp(place, Vec2(0), last));
    return image.at(nearest.x, nearest.y);
  }
  const Vec2 between = glm::clamp(place - 0.5, Vec2(0), last);
  const glm::ivec2 first(between);
  const glm::ivec2 share((between - Vec2(first)) * 256.0 + 0.5);
  const glm::ivec2 next = glm::min(first + 1, glm::ivec2(last));
  const auto in_row = [&](int y) {
    return mix_pixels(image.at(first.x, y), image.at(next.x, y), share.x);
  };
  return mix_pixels(in_row(first.y), in_row(next.y), share.y);
}

Vec2 place_of(const ImDrawVert& corner) { return {corner.pos.x, corner.pos.y}; }

/// A value that runs evenly between a triangle's corners.
template <class Value>
struct Gradient {
  template <class ValueOf>
  Gradient(const PanelTriangle& triangle, const ValueOf& value_of)
      : origin(place_of(triangle.corners[0])), start(value_of(triangle.corners[0])) {
    const Vec2 one = place_of(triangle.corners[1]) - origin;
    const Vec2 other = place_of(triangle.corners[2]) - origin;
    const Value to_one = value_of(triangle.corners[1]) - start;
    const Value to_other = value_of(triangle.corners[2]) - start;
    const double area = one.x * other.y - one.y * other.x;
    if (area == 0) return;
    across = (to_one * other.y - to_other * one.y) / area;
    down = (to_other * one.x - to_one * other.x) / area;
  }

  /// At a pixel's center.
  Value at(int x, int y) const {
    return start + across * (x + 0.5 - origin.x) + down * (y + 0.5 - origin.y);
  }

  Vec2 origin;
  Value start;
  Value across{0};
  Value down{0};
};

Gradient<Vec2> texel_places(const PanelTriangle& triangle) {
  const Size size = triangle.bitmap->image.size;
  return {triangle, [&](const ImDrawVert& corner) {
            return Vec2(corner.uv.x, corner.uv.y) * Vec2(size.width, size.height);
          }};
}

/// The first pixel whose center is at or past the coordinate, kept within two limits.
int first_pixel_within(double coordinate, int least, int most) {
  return static_cast<int>(std::ceil(std::clamp<double>(coordinate - 0.5, least, most)));
}

/// Most of the window is a plain color or a view's picture, and those have loops of their own.
class SpanPainter {
 public:
  explicit SpanPainter(const PanelTriangle& triangle)
      : bitmap_(*triangle.bitmap),
        colors_(triangle, [](const ImDrawVert& corner) { return channels_of(corner.col); }),
        places_(texel_places(triangle)) {
    const auto& [a, b, c] = triangle.corners;
    if (a.col == b.col && a.col == c.col) only_color_ = a.col;
    if (places_.across == Vec2(0) && places_.down == Vec2(0))
      only_texel_ = sample(bitmap_, places_.start);
  }

  void paint(std::span<Pixel> span, int x, int y) const {
    const Pixel color = only_color_ ? *only_color_ : pixel_of(colors_.at(x, y));
    const bool is_one_color = colors_.across == Channels(0);
    if (is_one_color && only_texel_) return paint_plain(span, tinted(*only_texel_, color));
    if (only_color_ == plain_white && is_texel_for_pixel(places_.at(x, y), span.size()))
      return paint_row(span, glm::ivec2(places_.at(x, y)));
    for (Pixel& pixel : span) {
      const Pixel texel = sample(bitmap_, places_.at(x, y));
      if (alpha_of(texel) != 0)
        pixel = blend(pixel, tinted(texel, is_one_color ? color : pixel_of(colors_.at(x, y))));
      ++x;
    }
  }

 private:
  bool is_texel_for_pixel(const Vec2& place, std::size_t length) const {
    const Size size = bitmap_.image.size;
    return bitmap_.filter == Filter::sharp && std::abs(places_.across.x - 1) < 1e-4 &&
           places_.across.y == 0 && place.x >= 0 && place.y >= 0 &&
           place.x + static_cast<double>(length - 1) < size.width && place.y < size.height;
  }

  static void paint_plain(std::span<Pixel> span, Pixel color) {
    if (alpha_of(color) == 255) return std::fill(span.begin(), span.end(), color);
    for (Pixel& pixel : span) pixel = blend(pixel, color);
  }

  void paint_row(std::span<Pixel> span, glm::ivec2 first) const {
    const Image& image = bitmap_.image;
    const std::span texels(
        &image.pixels[static_cast<std::size_t>(first.y) * image.size.width + first.x], span.size());
    Pixel in_any = 0;
    Pixel in_all = plain_white;
    for (const Pixel texel : texels) {
      in_any |= texel;
      in_all &= texel;
    }
    if (alpha_of(in_all) == 255) {
      std::copy(texels.begin(), texels.end(), span.begin());
    } else if (alpha_of(in_any) != 0) {
      for (std::size_t i = 0; i < span.size(); ++i) span[i] = blend(span[i], texels[i]);
    }
  }

  const Bitmap& bitmap_;
  Gradient<Channels> colors_;
  Gradient<Vec2> places_;
  std::optional<Pixel> only_color_;
  std::optional<Pixel> only_texel_;
};

}  // namespace

PixelBox pixels_around(const std::array<ImDrawVert, 3>& corners, const PixelBox& limit) {
  const auto [left, right] = std::minmax({corners[0].pos.x, corners[1].pos.x, corners[2].pos.x});
  const auto [top, bottom] = std::minmax({corners[0].pos.y, corners[1].pos.y, corners[2].pos.y});
  const auto is_finite = [](const ImDrawVert& corner) {
    return std::isfinite(corner.pos.x + corner.pos.y);
  };
  if (limit.empty() || !std::ranges::all_of(corners, is_finite)) return {};
  return {first_pixel_within(left, limit.left, limit.right),
          first_pixel_within(top, limit.top, limit.bottom),
          first_pixel_within(right, limit.left, limit.right),
          first_pixel_within(bottom, limit.top, limit.bottom)};
}

bool shows_changes(const PanelTriangle& triangle, const PixelBox& box) {
  if (triangle.bitmap->changes.empty()) return false;
  const PixelBox part = triangle.box.within(box);
  const Gradient<Vec2> places = texel_places(triangle);
  const Size size = triangle.bitmap->image.size;
  PixelBox texels;
  for (const int x : {part.left, part.right - 1}) {
    for (const int y : {part.top, part.bottom - 1}) {
      const glm::ivec2 texel(
          glm::clamp(places.at(x, y), Vec2(0), Vec2(size.width - 1, size.height - 1)));
      texels.add({texel.x - 1, texel.y - 1, texel.x + 2, texel.y + 2});
    }
  }
  return std::ranges::any_of(triangle.bitmap->changes,
                             [&](const PixelBox& change) { return change.meets(texels); });
}

void paint_triangle(const PanelTriangle& triangle, const PixelBox& box, Pixel* pixels) {
  std::array<Vec2, 3> corners{};
  std::ranges::transform(triangle.corners, corners.begin(), place_of);
  std::ranges::sort(corners, {}, [](const Vec2& corner) { return corner.y; });
  const auto& [top, middle, bottom] = corners;
  const PixelBox part = triangle.box.within(box);
  const SpanPainter painter(triangle);
  for (int y = part.top; y < part.bottom; ++y) {
    const double scanline = y + 0.5;
    const auto crossing = [&](const Vec2& from, const Vec2& to) {
      return first_pixel_within(from.x + (to.x - from.x) * (scanline - from.y) / (to.y - from.y),
                                part.left, part.right);
    };
    const int one = crossing(top, bottom);
    const int other = scanline < middle.y ? crossing(top, middle) : crossing(middle, bottom);
    if (one == other) continue;
    const int left = std::min(one, other);
    const int start = (y - box.top) * box.width() + left - box.left;
    painter.paint({pixels + start, static_cast<std::size_t>(std::abs(one - other))}, left, y);
  }
}

}  // namespace ved::gui
