// Distance in two steps, so that the cost does not grow with the width: first how far each pixel is
// from a mark within its column, and from that how far along its row a disk about the mark reaches.

#include "render/finish/outline.hpp"

#include <algorithm>
#include <cmath>

namespace ved::render {
namespace {

/// Rows to the nearest mark above or below, and at most `far`.
std::vector<std::uint16_t> column_distances(const std::vector<char>& marks, std::size_t row,
                                            int far) {
  std::vector<std::uint16_t> distances(marks.size());
  for (std::size_t i = 0; i < distances.size(); ++i) {
    if (marks[i] == 0) distances[i] = i < row ? far : std::min(far, distances[i - row] + 1);
  }
  for (std::size_t i = distances.size() - row; i-- > 0;)
    distances[i] = std::min<int>(distances[i], distances[i + row] + 1);
  return distances;
}

}  // namespace

std::vector<char> grown_marks(const std::vector<char>& marks, Size size, int radius) {
  const std::size_t row = size.width;
  const std::vector<std::uint16_t> distances = column_distances(marks, row, radius + 1);
  std::vector<int> half_chords(radius + 2, -1);
  for (int rows = 0; rows <= radius; ++rows)
    half_chords[rows] = static_cast<int>(std::sqrt(radius * radius - rows * rows));

  std::vector<char> grown(marks.size());
  for (std::size_t start = 0; start < distances.size(); start += row) {
    for (const bool leftward : {false, true}) {
      int reach = -1;
      for (std::size_t step = 0; step < row; ++step) {
        const std::size_t i = start + (leftward ? row - 1 - step : step);
        reach = std::max(reach - 1, half_chords[distances[i]]);
        if (reach >= 0) grown[i] = 1;
      }
    }
  }
  return grown;
}

void add_outline(Image& image, Rgb color, int width) {
  std::vector<char> covered(image.pixels.size());
  std::ranges::transform(image.pixels, covered.begin(),
                         [](Pixel pixel) { return alpha_of(pixel) >= 128; });
  const std::vector<char> near = grown_marks(covered, image.size, width);
  for (std::size_t i = 0; i < near.size(); ++i) {
    Pixel& pixel = image.pixels[i];
    pixel = covered[i] != 0 ? to_pixel(rgb_of(pixel)) : near[i] != 0 ? to_pixel(color) : 0;
  }
}

}  // namespace ved::render
