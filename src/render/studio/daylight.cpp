#include "render/studio/daylight.hpp"

#include <algorithm>
#include <cmath>

#include "ved/geometry/color_space.hpp"
#include "ved/render/shading.hpp"

namespace ved::render {
namespace {

/// The table of displayed values is indexed by the root of the light, as dark ones lie closer.
constexpr int display_steps = 1024;

std::array<std::uint8_t, display_steps + 1> display_table() {
  std::array<std::uint8_t, display_steps + 1> table{};
  for (int step = 0; step <= display_steps; ++step) {
    const double root = 1.0 * step / display_steps;
    table[step] = to_rgb(from_linear(Vec3(root * root))).r;
  }
  return table;
}

}  // namespace

Float3 linear_light(Rgb color) {
  static const std::array<float, 256> table = [] {
    std::array<float, 256> lights{};
    for (int value = 0; value < 256; ++value)
      lights[value] = static_cast<float>(to_linear(Vec3(value / 255.0)).x);
    return lights;
  }();
  return {table[color.r], table[color.g], table[color.b]};
}

Rgb displayed_exactly(const Float3& light) {
  static const auto table = display_table();
  const auto channel = [](float amount) {
    const float share = amount > 0 ? std::min(amount, 1.0F) : 0;
    return table[static_cast<int>(2 * display_steps * std::sqrt(share) + 1) / 2];
  };
  return {channel(light.x), channel(light.y), channel(light.z)};
}

Rgb displayed(Float3 light) {
  constexpr float knee = 0.88F;
  const Float3 over = glm::max(light - knee, 0.0F);
  light += over * (1 - knee) / (over + (1 - knee)) - over;
  return displayed_exactly(light);
}

Daylight::Daylight(const StudioLook& look, const Vec3& toward)
    : toward_sun(unit_or_zero(toward)),
      sun(linear_light(look.sun) * 1.08F),
      sky(linear_light(look.sky) * 0.74F),
      ground(sky * 0.42F + sun * (0.06F + 0.12F * std::max(toward_sun.y, 0.0F))),
      fill(unit_or_zero({toward.z, 0, -toward.x}) * 0.16) {}

Float3 Daylight::direct(const Float3& normal) const {
  return sun * std::max(0.0F, glm::dot(normal, toward_sun));
}

Float3 Daylight::ambient(const Float3& normal) const {
  return glm::mix(ground, sky, 0.5F + 0.5F * normal.y) * (1 + glm::dot(normal, fill));
}

Float3 reflected(Rgb color, const Float3& direct, const Float3& ambient) {
  // A slight sheen lets the sky's hue show even on a color that has none of it.
  constexpr float sheen = 0.018F;
  const Float3 own = linear_light(color);
  const float brightest = std::max({own.x, own.y, own.z});
  return own * direct + glm::mix(own, Float3(std::sqrt(brightest)), sheen) * ambient;
}

Ramp studio_ramp(const Ramp& ramp, const StudioLook& look) {
  if (ramp.glows) return ramp;
  const Daylight light(look, look.toward_sun());
  const Float3 shade = glm::mix(light.ground, light.sky, 0.5F);
  return {displayed(reflected(ramp.color, light.sun, shade)),
          displayed(reflected(ramp.color, Float3(0), shade))};
}

}  // namespace ved::render
