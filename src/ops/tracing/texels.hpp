#pragma once

#include <glm/vec4.hpp>

#include "ved/ops/tracing.hpp"

// Reading textures. A pixel here is either opaque or `clear_pixel`.

namespace ved::ops::tracing {

inline constexpr Pixel clear_pixel = 0;

inline Vec2 size_in_texels(const Texture& texture) {
  return {texture.image->size.width, texture.image->size.height};
}

/// The texel at a point, which is given in texels from the bottom left.
Pixel texel_at(const Texture& texture, const Vec2& point);

/// The four nearest texels, blended.
Pixel blended_texel_at(const Texture& texture, const Vec2& point);

/// Spreads any number of points evenly over the unit square, in no rows that a pattern could match.
inline Vec2 scattered_point(int number) {
  return glm::fract(Vec2(0.5) + Vec2(0.7548776662, 0.5698402910) * static_cast<double>(number));
}

/// The same over a triangle, as the shares of its second and third corner. It starts in the middle.
inline Vec2 scattered_shares(int number) {
  const Vec2 shares = number == 0 ? Vec2(1.0 / 3) : scattered_point(number);
  return shares.x + shares.y > 1 ? 1.0 - shares : shares;
}

/// Lightness, two axes of hue, and opacity. Distances are near those of Oklab, at a small part of
/// its cost.
using Look = glm::vec4;
inline constexpr float opaque_look = 0.5F;

inline Look look_of(Pixel pixel) {
  if (pixel == clear_pixel) return {0.5F, 0, 0, 0};
  const Rgb color = rgb_of(pixel);
  const glm::vec3 c = glm::vec3(color.r, color.g, color.b) / 255.0F;
  return {0.27F * c.x + 0.53F * c.y + 0.1F * c.z, 0.27F * (c.x - c.y),
          0.12F * (c.x + c.y) - 0.24F * c.z, opaque_look};
}

/// The same in Oklab itself, which tells dark colors further apart.
Look exact_look_of(Pixel pixel);

/// From a mean of exact looks. Clear if most of them are.
Pixel pixel_with_look(const Look& mean);

inline float squared_distance(const Look& a, const Look& b) { return glm::dot(a - b, a - b); }

class PixelMean {
 public:
  void add(Pixel pixel, double weight = 1) {
    const Rgb color = rgb_of(pixel);
    (pixel == clear_pixel ? clear_ : opaque_) += weight;
    sum_ += Vec3(color.r, color.g, color.b) * weight;
  }

  /// Clear if all of it is.
  Pixel of_opaque() const {
    if (!(opaque_ > 0)) return clear_pixel;
    const glm::vec<3, std::uint8_t> mean(sum_ / opaque_ + 0.5);
    return to_pixel({mean.x, mean.y, mean.z});
  }

  /// Clear if most of it is.
  Pixel of_most() const { return clear_ > opaque_ ? clear_pixel : of_opaque(); }

 private:
  Vec3 sum_{0};
  double opaque_ = 0;
  double clear_ = 0;
};

}  // namespace ved::ops::tracing
