#include "ops/tracing/texels.hpp"

#include <cmath>

#include "ved/geometry/color_space.hpp"

namespace ved::ops::tracing {
namespace {

int wrapped_texel(double place, int count, Wrapping wrapping) {
  if (place >= 0 && place < count) return static_cast<int>(place);
  if (wrapping == Wrapping::clamp) return place < 0 ? 0 : count - 1;
  const std::int64_t period = wrapping == Wrapping::mirror ? 2 * count : count;
  const auto texel = static_cast<std::int64_t>(std::floor(place));
  const auto within = static_cast<int>((texel % period + period) % period);
  return within < count ? within : 2 * count - 1 - within;
}

}  // namespace

Pixel texel_at(const Texture& texture, const Vec2& point) {
  const auto [width, height] = texture.image->size;
  const Pixel pixel =
      texture.image->at(wrapped_texel(point.x, width, texture.wrapping[0]),
                        height - 1 - wrapped_texel(point.y, height, texture.wrapping[1]));
  return alpha_of(pixel) < texture.least_alpha ? clear_pixel : to_pixel(rgb_of(pixel));
}

Pixel blended_texel_at(const Texture& texture, const Vec2& point) {
  const Vec2 first = point - 0.5;
  const Vec2 share = glm::fract(first);
  PixelMean mean;
  for (const int y : {0, 1}) {
    for (const int x : {0, 1}) {
      mean.add(texel_at(texture, first + Vec2(x, y)),
               (x == 0 ? 1 - share.x : share.x) * (y == 0 ? 1 - share.y : share.y));
    }
  }
  return mean.of_most();
}

Look exact_look_of(Pixel pixel) {
  return pixel == clear_pixel ? look_of(pixel) : Look(to_oklab(rgb_of(pixel)), opaque_look);
}

Pixel pixel_with_look(const Look& mean) {
  const float opacity = mean.w / opaque_look;
  if (opacity < 0.5F) return clear_pixel;
  return to_pixel(from_oklab((mean - look_of(clear_pixel) * (1 - opacity)) / opacity));
}

}  // namespace ved::ops::tracing
