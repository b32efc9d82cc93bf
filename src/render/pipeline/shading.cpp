#include "ved/render/shading.hpp"

namespace ved::render {
namespace {

/// Moves a color toward white or black if it would be lost on the background.
Rgb legible(Rgb color, Rgb background) {
  constexpr int contrast = 72;
  const int ground = luminance(background);
  const int own = luminance(color);
  if (std::abs(own - ground) >= contrast) return color;
  if (ground >= 128) return blend(color, {}, 1 - static_cast<double>(ground - contrast) / own);
  return blend(color, {255, 255, 255}, static_cast<double>(ground + contrast - own) / (255 - own));
}

}  // namespace

Shading::Shading(const Scene& scene, const RenderOptions& options)
    : light(options.shading ? scene.light : Light{.ambient = 1}),
      back_faces(options.overlay && options.overlay->dim_back_faces),
      ramp_count(scene.palette.size()),
      loose_dot(legible({224, 224, 224}, rgb_of(options.background))) {
  if (options.sun) light = {*options.sun, 0};
  // A machine's own drawing takes the plain cosine.
  if (options.indexed) light.full_front = false;
  beam = light.beam();
  light.direction = unit_or_zero(light.direction);
  if (options.indexed) {
    loose_dot = IndexedPixel{IndexedPixel::loose_dot, 255}.packed();
    for (std::size_t i = 0; i < ramp_count; ++i) {
      const auto entry = static_cast<std::uint16_t>(i);
      lit.push_back(to_pixel(strokes.emplace_back(IndexedPixel{entry, 255}.packed())));
      shadow.push_back(to_pixel(IndexedPixel{entry, 0}.packed()));
    }
    return;
  }
  for (const Ramp& ramp : scene.palette.ramps) {
    const Ramp ends = options.sun ? studio_ramp(ramp, scene.look) : ramp;
    const double kept = options.sun ? scene.light.maximum : 1;
    lit.push_back(to_pixel(blend({}, ends.color, kept)));
    shadow.push_back(to_pixel(blend({}, ends.darkest(), kept)));
    strokes.push_back(legible(ramp.color, rgb_of(options.background)));
  }
  if (!back_faces) return;
  constexpr Rgb haze{34, 34, 40};
  for (const Ramp& ramp : scene.palette.ramps) {
    lit.push_back(to_pixel(blend(ramp.color, haze, 0.76)));
    shadow.push_back(to_pixel(blend(ramp.darkest(), haze, 0.76)));
  }
}

Pixel Shading::shade(std::size_t ramp, const Vec3& normal, bool front) const {
  if (!front) ramp += ramp_count;
  return to_pixel(Ramp{rgb_of(lit[ramp]), rgb_of(shadow[ramp])}.shade(light.brightness(normal)));
}

}  // namespace ved::render
