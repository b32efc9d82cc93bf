#include "ved/target/screen_palette.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <set>

#include "ved/geometry/color_space.hpp"
#include "ved/geometry/quantize.hpp"

namespace ved {
namespace {

constexpr int mix_steps = 16;

/// The nearest color that so many bits per channel can express.
Rgb at_depth(Rgb color, int bits) {
  const double top = (1 << bits) - 1;
  const auto channel = [&](int value) {
    return static_cast<std::uint8_t>(std::lround(std::round(value * top / 255) * 255 / top));
  };
  return {channel(color.r), channel(color.g), channel(color.b)};
}

Rgb step_of(const Ramp& ramp, int step, int steps) { return ramp.shade(step / (steps - 1.0)); }

/// The distinct colors besides black in so many steps of each ramp.
std::vector<CountedColor> colors_in_steps(std::span<const Ramp> ramps, int steps, int bits) {
  std::set<std::uint32_t> seen{0};
  std::vector<CountedColor> colors;
  for (const Ramp& ramp : ramps) {
    for (int step = 0; step < steps; ++step) {
      const Rgb color = at_depth(step_of(ramp, step, steps), bits);
      if (seen.insert(color.hex()).second) colors.push_back({color});
    }
  }
  return colors;
}

/// Fewer steps keep every hue exact. Only when too few would remain do ramps share colors.
int steps_that_fit(std::span<const Ramp> ramps, const ScreenColors& screen) {
  constexpr int fewest_steps = 4;
  const std::size_t room = screen.count - 1;
  if (ramps.size() > room) return std::min(screen.shades, fewest_steps);
  int steps = screen.shades;
  while (steps > fewest_steps && colors_in_steps(ramps, steps, screen.channel_bits).size() > room)
    --steps;
  return steps;
}

std::vector<Rgb> choose_screen_colors(std::span<const Ramp> ramps, int steps,
                                      const ScreenColors& screen) {
  std::vector<Rgb> colors{Rgb()};
  for (const Rgb color :
       reduce_colors(colors_in_steps(ramps, steps, screen.channel_bits), screen.count - 1)) {
    colors.push_back(at_depth(color, screen.channel_bits));
  }
  return colors;
}

/// A color in a space where distances agree with `color_distance`.
Vec3 weighted(Rgb color) { return Vec3(color.r, color.g, color.b) * glm::sqrt(Vec3(3, 4, 2)); }

/// Whether the eye sees two hues in a pattern of both, and no blend. Grays go with anything.
bool hues_clash(Rgb one, Rgb other) {
  constexpr double most_chroma_of_gray = 30;
  constexpr double cosine_of_70_degrees = 0.342;
  const auto tint = [](Rgb color) {
    return Vec3(color.r, color.g, color.b) - (color.r + color.g + color.b) / 3.0;
  };
  const Vec3 a = tint(one);
  const Vec3 b = tint(other);
  return std::min(glm::length(a), glm::length(b)) > most_chroma_of_gray &&
         glm::dot(a, b) < cosine_of_70_degrees * glm::length(a) * glm::length(b);
}

}  // namespace

Shade plain_shade(std::span<const Rgb> colors, Rgb wanted) {
  const auto nearest = static_cast<std::uint8_t>(nearest_color(colors, wanted));
  return {nearest, nearest, 0};
}

Shade dithered_shade(std::span<const Rgb> colors, Rgb wanted) {
  constexpr double cost_of_contrast = 0.09;
  Shade best = plain_shade(colors, wanted);
  if (colors[best.color] == wanted) return best;

  std::vector<std::uint8_t> near(colors.size());
  std::iota(near.begin(), near.end(), 0);
  std::stable_sort(near.begin(), near.end(), [&](int a, int b) {
    return color_distance(colors[a], wanted) < color_distance(colors[b], wanted);
  });
  near.resize(std::min<std::size_t>(near.size(), 16));

  double least = std::numeric_limits<double>::infinity();
  for (const std::uint8_t color : near) {
    for (const std::uint8_t other : near) {
      if (other <= color || colors[other] == colors[color] ||
          hues_clash(colors[color], colors[other]))
        continue;
      const Vec3 way = weighted(colors[other]) - weighted(colors[color]);
      const Vec3 goal = weighted(wanted) - weighted(colors[color]);
      const double share = std::clamp(glm::dot(goal, way) / glm::dot(way, way), 0.0, 1.0);
      const auto mix = static_cast<std::uint8_t>(std::lround(share * mix_steps));
      const Vec3 miss = goal - way * (1.0 * mix / mix_steps);
      const double cost = glm::dot(miss, miss) + cost_of_contrast * glm::dot(way, way);
      if (cost >= least) continue;
      least = cost;
      best =
          mix == mix_steps ? Shade{other, other, 0} : Shade{color, mix == 0 ? color : other, mix};
    }
  }
  return best;
}

std::uint8_t Shade::at(int x, int y) const {
  static constexpr std::array<std::uint8_t, mix_steps> bayer{0, 8,  2, 10, 12, 4, 14, 6,
                                                             3, 11, 1, 9,  15, 7, 13, 5};
  return bayer[y % 4 * 4 + x % 4] < mix ? other : color;
}

std::vector<bool> used_colors(const Mesh& mesh, const Palette& palette) {
  std::vector<bool> used(palette.size());
  for (const Style& style : mesh.styles) used[palette.wrap(style.color)] = true;
  return used;
}

ScreenPalette fit_palette(const Palette& palette, const std::vector<bool>& used,
                          const ScreenColors& screen) {
  std::vector<Ramp> ramps;
  for (std::size_t entry = 0; entry < palette.size(); ++entry) {
    if (used[entry]) ramps.push_back(palette.ramps[entry]);
  }
  const bool programmable = screen.fixed.empty();
  const int steps = programmable ? steps_that_fit(ramps, screen) : screen.shades;
  ScreenPalette fitted{
      .colors = programmable ? choose_screen_colors(ramps, steps, screen) : screen.fixed,
      .shade_count = screen.shades,
      .shades = std::vector<Shade>(palette.size() * screen.shades)};
  const auto shade_of = [&](const Ramp& ramp, double brightness) {
    if (screen.dither) return dithered_shade(fitted.colors, ramp.shade(brightness));
    // Another ramp may have a nearer color than this one's own steps, but it would tint the face.
    const Rgb own = step_of(ramp, static_cast<int>(std::lround(brightness * (steps - 1))), steps);
    return plain_shade(fitted.colors, programmable ? at_depth(own, screen.channel_bits) : own);
  };
  for (std::size_t entry = 0; entry < palette.size(); ++entry) {
    for (int shade = 0; shade < screen.shades && used[entry]; ++shade) {
      fitted.shades[entry * screen.shades + shade] =
          shade_of(palette.ramps[entry], shade / (screen.shades - 1.0));
    }
  }
  return fitted;
}

}  // namespace ved
