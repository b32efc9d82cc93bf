// Distance in two steps, so that the cost does not grow with the width: first how far each pixel is
// from the model within its column, and from that how far along its row a disk about the model
// reaches.

#include "render/finish/outline.hpp"

#include <algorithm>
#include <cmath>

namespace ved::render {
namespace {

bool is_covered(Pixel pixel) { return alpha_of(pixel) >= 128; }

/// Rows to the nearest covered pixel above or below, and at most `far`.
std::vector<std::uint16_t> column_distances(const Image& image, int far) {
  const std::size_t row = image.size.width;
  std::vector<std::uint16_t> distances(image.pixels.size());
  for (std::size_t i = 0; i < distances.size(); ++i) {
    if (is_covered(image.pixels[i])) continue;
    distances[i] = i < row ? far : std::min(far, distances[i - row] + 1);
  }
  for (std::size_t i = distances.size() - row; i-- > 0;)
    distances[i] = std::min<int>(distances[i], distances[i + row] + 1);
  return distances;
}

}  // namespace

void add_outline(Image& image, Rgb color, int width) {
  const std::vector<std::uint16_t> distances = column_distances(image, width + 1);
  std::vector<int> half_chords(width + 2, -1);
  for (int rows = 0; rows <= width; ++rows)
    half_chords[rows] = static_cast<int>(std::sqrt(width * width - rows * rows));

  for (Pixel& pixel : image.pixels) pixel = is_covered(pixel) ? to_pixel(rgb_of(pixel)) : 0;
  const std::size_t row = image.size.width;
  for (std::size_t start = 0; start < distances.size(); start += row) {
    for (const bool leftward : {false, true}) {
      int reach = -1;
      for (std::size_t step = 0; step < row; ++step) {
        const std::size_t i = start + (leftward ? row - 1 - step : step);
        reach = std::max(reach - 1, half_chords[distances[i]]);
        if (reach >= 0 && distances[i] > 0) image.pixels[i] = to_pixel(color);
      }
    }
  }
}

}  // namespace ved::render
