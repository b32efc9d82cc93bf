#include "ved/geometry/quantize.hpp"

#include <algorithm>

#include "ved/geometry/color_space.hpp"

namespace ved {
namespace {

Vec3 channels_of(Rgb color) { return {color.r, color.g, color.b}; }

/// Colors that will share one entry.
struct ColorBox {
  std::span<CountedColor> colors;
  Vec3 mean{0};
  Vec3 spread{0};  ///< The summed squared error of each channel.

  explicit ColorBox(std::span<CountedColor> members) : colors(members) {
    double total = 0;
    for (const auto& [color, count] : colors) {
      mean += channels_of(color) * static_cast<double>(count);
      total += count;
    }
    mean /= total;
    for (const auto& [color, count] : colors) {
      const Vec3 offset = channels_of(color) - mean;
      spread += offset * offset * static_cast<double>(count);
    }
  }

  double error() const { return spread.x + spread.y + spread.z; }
};

}  // namespace

// Splits the box with the most error at its mean, again and again.
std::vector<Rgb> reduce_colors(std::vector<CountedColor> colors, std::size_t limit) {
  std::vector<Rgb> reduced;
  if (colors.size() <= limit) {
    for (const CountedColor& entry : colors) reduced.push_back(entry.color);
    return reduced;
  }
  std::vector<ColorBox> boxes{ColorBox(colors)};
  while (boxes.size() < limit) {
    ColorBox& worst =
        *std::max_element(boxes.begin(), boxes.end(),
                          [](const auto& a, const auto& b) { return a.error() < b.error(); });
    const int channel = index_of(dominant_axis(worst.spread));
    const std::span<CountedColor> both = worst.colors;
    const auto middle = std::partition(both.begin(), both.end(), [&](const CountedColor& entry) {
      return channels_of(entry.color)[channel] < worst.mean[channel];
    });
    worst = ColorBox({both.begin(), middle});
    boxes.emplace_back(std::span(middle, both.end()));
  }
  for (const ColorBox& box : boxes) {
    const glm::vec<3, std::uint8_t> mean(glm::round(box.mean));
    reduced.push_back({mean.x, mean.y, mean.z});
  }
  return reduced;
}

std::size_t nearest_color(std::span<const Rgb> choices, Rgb color) {
  return nearest_choice(choices, [&](Rgb choice) { return color_distance(choice, color); });
}

}  // namespace ved
