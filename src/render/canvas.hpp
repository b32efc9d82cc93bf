#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "render/cluster.hpp"
#include "render/lens.hpp"

namespace ved::render {

/// What a pixel shows: a polygon's number, plus `front_tag` unless it is seen from behind, or 0.
/// Where two polygons lie in one plane, the greater tag wins.
using Tag = std::int32_t;
inline constexpr Tag front_tag = 1 << 30;

constexpr std::uint32_t number_of(Tag tag) { return tag & (front_tag - 1); }

/// The nearness of an empty pixel.
inline constexpr float nowhere = std::numeric_limits<float>::lowest();

/// Part of one row, filled by one polygon.
struct Span {
  std::int32_t start;  ///< An index into the canvas.
  std::int32_t length;
  float nearness;  ///< At the first pixel.
  float slope;     ///< Nearness gained per pixel.
  Tag tag;
  Pixel color;
};

/// The piece of the picture that one thread fills at a time, small enough to stay in its cache.
struct Canvas {
  /// Nearnesses that differ by less than this share count as equal.
  static constexpr float coplanar = 1.0F / (1 << 17);

  PixelBox box;
  int stride = 0;  ///< Rows have room past their end for a whole vector.
  /// A pixel goes to the greater tag unless the other is nearer by this much, on top of `coplanar`.
  /// 0 makes a depth buffer, and infinity paints in the order of the tags.
  float leeway = 0;
  std::vector<float> nearness;
  std::vector<Tag> tags;
  std::vector<Pixel> colors;

  int index(int x, int y) const { return (y - box.top) * stride + x - box.left; }
};

}  // namespace ved::render
