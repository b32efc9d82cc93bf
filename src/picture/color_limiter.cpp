#include "picture/color_limiter.hpp"

#include <algorithm>
#include <map>

#include "ved/geometry/color_space.hpp"
#include "ved/geometry/quantize.hpp"
#include "ved/render/shading.hpp"
#include "ved/target/screen_palette.hpp"

namespace ved {
namespace {

/// By how colors look, and with hue counting for more than lightness, so that a shade keeps to its
/// color's family.
std::uint8_t likest_color(std::span<const Vec3> palette_looks, Rgb color) {
  const Vec3 look = to_oklab(color);
  return nearest_choice(palette_looks, [&](const Vec3& other) {
    return glm::length((other - look) * Vec3(1, 1.6, 1.6));
  });
}

/// Between the two neighbors on a ramp that the color lies between.
Shade shade_between(std::span<const Rgb> shades, Rgb color) {
  if (shades.size() == 1) return {};
  const Vec3 way = to_channels(shades.back()) - to_channels(shades.front());
  const double along = glm::dot(to_channels(color) - to_channels(shades.front()), way) /
                       std::max(glm::dot(way, way), 1e-12);
  // In quarters, which make the calm patterns of pixel art.
  const auto quarters = std::lround(std::clamp(along, 0.0, 1.0) * 4 * (shades.size() - 1));
  const auto darker = static_cast<std::uint8_t>(quarters / 4);
  return {darker, static_cast<std::uint8_t>(darker + 1),
          static_cast<std::uint8_t>(quarters % 4 * 4)};
}

/// The colors to choose among for one kind of pixel, and how.
struct ColorChoice {
  std::vector<Rgb> colors;
  Shade shade;
};

}  // namespace

std::vector<Rgb> allowed_shades(const Scene& scene, const ShotOptions& options,
                                const Finish& finish, ColorIndex entry) {
  const int count = finish.colors.shades.value_or(1);
  Ramp ramp = scene.palette[entry];
  double darkest = options.shading ? scene.light.ambient * scene.light.maximum : 1;
  double lightest = options.shading ? scene.light.maximum : 1;
  if (finish.is_studio()) {
    ramp = render::studio_ramp(ramp, look_of(scene, finish));
    ramp = {render::blend({}, ramp.color, lightest),
            render::blend({}, ramp.darkest(), (ramp.glows ? 1 : 0.6) * lightest)};
    darkest = 0;
    lightest = 1;
  }
  // The lightest is the color itself. The darkest stands for a whole step, so it is not the end.
  const double step = (lightest - darkest) / (count - 0.5);
  std::vector<Rgb> shades;
  for (int i = count - 1; i >= 0; --i) shades.push_back(ramp.shade(lightest - i * step));
  shades.erase(std::unique(shades.begin(), shades.end()), shades.end());
  return shades;
}

void keep_to_color_limit(FinishedShot& shot, const Scene& scene, const ShotOptions& options,
                         const Finish& finish) {
  const ColorLimit& limit = finish.colors;
  std::vector<Vec3> looks(limit.palette.size());
  std::ranges::transform(limit.palette, looks.begin(), to_oklab);
  const auto choice_for = [&](ColorIndex entry, Rgb color) -> ColorChoice {
    const bool dithers = limit.dither && entry >= 0;
    if (dithers && !limit.shades) return {limit.palette, dithered_shade(limit.palette, color)};
    ColorChoice choice{{color}};
    if (limit.shades && entry >= 0) {
      choice.colors = allowed_shades(scene, options, finish, entry);
      choice.shade =
          dithers ? shade_between(choice.colors, color) : plain_shade(choice.colors, color);
    }
    if (limit.palette.empty()) return choice;
    for (Rgb& own : choice.colors) own = limit.palette[likest_color(looks, own)];
    return choice;
  };

  std::map<std::pair<ColorIndex, Pixel>, ColorChoice> choices;
  const int width = shot.image.size.width;
  for (std::size_t i = 0; i < shot.image.pixels.size(); ++i) {
    Pixel& pixel = shot.image.pixels[i];
    if (alpha_of(pixel) == 0) continue;
    const auto [place, is_new] = choices.try_emplace({shot.entries[i], pixel});
    if (is_new) place->second = choice_for(shot.entries[i], rgb_of(pixel));
    const auto& [colors, shade] = place->second;
    pixel = to_pixel(colors[shade.at(static_cast<int>(i % width), static_cast<int>(i / width))]);
  }
}

}  // namespace ved
