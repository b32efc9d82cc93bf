#pragma once

#include <array>
#include <vector>

#include "render/pipeline/visibility_buffer.hpp"

namespace ved::render {

/// How to draw a line. An *ink* is a stroke's color, with its strength as the alpha.
struct Pen {
  Pixel ink = 0;
  double width = 1;
  Pixel covered_ink = 0;  ///< Where `visibility` hides it.
  const VisibilityBuffer* visibility = nullptr;
  std::array<std::uint32_t, 2> polygons{};  ///< The numbers of those that it is an edge of.
  bool only_on_polygons = false;            ///< Covered wherever neither of them shows.
};

/// A transparent layer over one band, for lines and dots. Of two inks on a pixel, the greater
/// stays. So the order of strokes does not matter, and an edge that is drawn twice gets no darker.
///
/// If `smooth`, strokes are antialiased, and an ink's alpha is its opacity. Otherwise, they are
/// whole opaque pixels, and its alpha is only its priority.
struct StrokeLayer {
  PixelBox box;    ///< As wide as the picture.
  PixelBox dirty;  ///< Whoever draws adds to this.
  bool smooth = false;
  std::vector<Pixel> pixels;

  void begin(const PixelBox& band, bool smooth_strokes);

  void line(const Projector& projector, const Vec3& from, const Vec3& to, const Pen& pen);
  /// A disc if smooth, or else a square.
  void dot(const Vec2& at, double size, Pixel ink);

  /// Lays the layer over the band's rows, and clears it.
  void lay_over(Pixel* rows);
};

/// `share` is from 0 to 1.
inline Pixel faded(Pixel ink, float share) {
  const auto alpha = static_cast<Pixel>(static_cast<int>(alpha_of(ink) * share * 2) + 1) / 2;
  return alpha == 0 ? 0 : (ink & 0xffffff) | alpha << 24;
}

}  // namespace ved::render
