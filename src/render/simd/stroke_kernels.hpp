#pragma once

#include "render/overlay/stroke_layer.hpp"
#include "render/simd/kernels.hpp"

namespace ved::render {

/// A line that takes one step per pixel along its major axis, and inks a few pixels across it.
struct LineSteps {
  int major;  ///< 0 for x, 1 for y.
  int first_step;
  int last_step;
  /// Along the major axis, across it, and the nearness up to which the line shows.
  glm::vec3 start, per_step;
  float length;
  float half_width;
};

void trace_line(StrokeLayer& layer, const Pen& pen, const LineSteps& line);

/// Inks a smooth disc, as far as it lies in `area`, which must be within the layer.
void plot_disc(StrokeLayer& layer, const PixelBox& area, glm::vec2 center, float radius, Pixel ink);

// In these, `inks` has one ink for each dot, in whole blocks, or for each edge.

/// Inks the pixel under each dot.
void plot_pixels(StrokeLayer& layer, const ScreenDots& dots, std::span<const Pixel> inks);

/// Inks the pixels between each edge's ends.
void plot_edges(StrokeLayer& layer, const ScreenDots& dots, std::span<const EdgeEnds> edges,
                const Pixel* inks);

/// Sets the ink to 0 where `VisibilityBuffer::shows` is false.
void unink_covered(const VisibilityBuffer& visibility, const Projector& projector,
                   const ScreenDots& dots, std::span<Pixel> inks);

/// True if `value` would change no pixel in the box.
bool is_inked(const StrokeLayer& layer, const PixelBox& box, Pixel value);

/// Lays `count` inks over pixels, and clears them. Unless `smooth`, all ink is opaque.
void lay_ink(Pixel* inks, Pixel* pixels, std::size_t count, bool smooth);

}  // namespace ved::render
