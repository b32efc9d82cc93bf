#include "ved/geometry/color_space.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "ved/base/portable_math.hpp"

namespace ved {
namespace {

template <class Change>
Vec3 each_channel(const Vec3& channels, const Change& change) {
  return {change(channels.x), change(channels.y), change(channels.z)};
}

}  // namespace

Rgb to_rgb(const Vec3& channels) {
  const auto byte = [](double channel) {
    return static_cast<std::uint8_t>(channel > 0 ? std::lround(std::min(channel, 1.0) * 255) : 0);
  };
  return {byte(channels.x), byte(channels.y), byte(channels.z)};
}

Vec3 to_channels(Rgb color) { return Vec3(color.r, color.g, color.b) / 255.0; }

Vec3 to_linear(const Vec3& channels) {
  return each_channel(channels, [](double value) {
    return value <= 0.04045 ? value / 12.92 : portable::pow((value + 0.055) / 1.055, 2.4);
  });
}

Vec3 from_linear(const Vec3& light) {
  return each_channel(light, [](double value) {
    return value <= 0.0031308 ? value * 12.92 : 1.055 * portable::pow(value, 1 / 2.4) - 0.055;
  });
}

int color_distance(Rgb first, Rgb second) {
  const int red = first.r - second.r;
  const int green = first.g - second.g;
  const int blue = first.b - second.b;
  return 3 * red * red + 4 * green * green + 2 * blue * blue;
}

Vec3 to_oklab(Rgb color) {
  static const std::array<double, 256> lights = [] {
    std::array<double, 256> table{};
    for (std::size_t i = 0; i < table.size(); ++i) table[i] = to_linear(Vec3(i / 255.0)).x;
    return table;
  }();
  const Vec3 light(lights[color.r], lights[color.g], lights[color.b]);
  const Vec3 cones{portable::cbrt(glm::dot(light, {0.4122214708, 0.5363325363, 0.0514459929})),
                   portable::cbrt(glm::dot(light, {0.2119034982, 0.6806995451, 0.1073969566})),
                   portable::cbrt(glm::dot(light, {0.0883024619, 0.2817188376, 0.6299787005}))};
  return {glm::dot(cones, {0.2104542553, 0.7936177850, -0.0040720468}),
          glm::dot(cones, {1.9779984951, -2.4285922050, 0.4505937099}),
          glm::dot(cones, {0.0259040371, 0.7827717662, -0.8086757660})};
}

Rgb from_oklab(const Vec3& color) {
  const Vec3 roots{glm::dot(color, {1, 0.3963377774, 0.2158037573}),
                   glm::dot(color, {1, -0.1055613458, -0.0638541728}),
                   glm::dot(color, {1, -0.0894841775, -1.2914855480})};
  const Vec3 cones = roots * roots * roots;
  return to_rgb(from_linear({glm::dot(cones, {4.0767416621, -3.3077115913, 0.2309699292}),
                             glm::dot(cones, {-1.2684380046, 2.6097574011, -0.3413193965}),
                             glm::dot(cones, {-0.0041960863, -0.7034186147, 1.7076147010})}));
}

}  // namespace ved
