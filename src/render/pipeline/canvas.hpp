#pragma once

#include <cstdint>
#include <limits>

#include "render/pipeline/cluster.hpp"
#include "render/pipeline/projector.hpp"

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

/// A band of whole rows, which one thread fills while they are in its cache.
struct Canvas {
  static constexpr float coplanar = 1.0F / (1 << 17);

  PixelBox box;
  float leeway = 0;  ///< Tiny for a depth buffer. Infinity paints in the order of the tags.
  float* nearness = nullptr;  ///< Each array has room for at least one block.
  Tag* tags = nullptr;
  Pixel* colors = nullptr;

  /// Nearnesses that differ by less than this count as equal.
  float doubt(float at) const { return std::abs(at) * coplanar + leeway; }
  int index(int x, int y) const { return (y - box.top) * box.right + x; }
};

}  // namespace ved::render
