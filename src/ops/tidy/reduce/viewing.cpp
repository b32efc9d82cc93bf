#include "ops/tidy/reduce/viewing.hpp"

#include "ved/geometry/color_space.hpp"

namespace ved::ops::reduction {

Tints::Tints(const Palette& palette) {
  for (const Ramp& ramp : palette.ramps) colors_.push_back(to_oklab(ramp.color));
}

View::View(std::size_t number) {
  // Roberts' sequence of low discrepancy, from the powers of the plastic number.
  const Vec3 shares = glm::fract(0.5 + Vec3(0.7548776662, 0.5698402910, 0.4142135624) *
                                           static_cast<double>(number));
  const double level = 2 * shares.x - 1;
  const Vec2 around = cos_sin(360 * shares.y) * std::sqrt(1 - level * level);
  const Vec3 toward(around.x, level, around.y);
  axes = glm::transpose(rotation_about(toward, 360 * shares.z) * axes_facing(toward));
}

void View::frame(std::span<const Vec3> points, double pixel_size) {
  constexpr double margin_share = 0.05;
  // A pose may scatter a model far and wide.
  constexpr double most_pixels_across = 600;
  Bounds box;
  for (const Vec3& point : points) box.add(axes * point);
  const double extent = std::max(box.size().x, box.size().y);
  scale = std::min(1 / pixel_size, most_pixels_across / std::max(extent, pixel_size));
  const Vec3 size = box.size() * scale + 2 * (margin_share * extent * scale + 2);
  origin = box.center() * scale - size / 2.0;
  width = static_cast<int>(size.x);
  height = static_cast<int>(size.y);
}

}  // namespace ved::ops::reduction
