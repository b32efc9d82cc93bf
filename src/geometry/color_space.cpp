#include "ved/geometry/color_space.hpp"

#include <algorithm>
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
  const Vec3 light = to_linear(to_channels(color));
  const Vec3 cones{portable::cbrt(glm::dot(light, {0.4122214708, 0.5363325363, 0.0514459929})),
                   portable::cbrt(glm::dot(light, {0.2119034982, 0.6806995451, 0.1073969566})),
                   portable::cbrt(glm::dot(light, {0.0883024619, 0.2817188376, 0.6299787005}))};
  return {glm::dot(cones, {0.2104542553, 0.7936177850, -0.0040720468}),
          glm::dot(cones, {1.9779984951, -2.4285922050, 0.4505937099}),
          glm::dot(cones, {0.0259040371, 0.7827717662, -0.8086757660})};
}

}  // namespace ved
