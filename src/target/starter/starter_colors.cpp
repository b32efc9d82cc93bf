#include "target/starter/starter_colors.hpp"

#include <algorithm>

#include "ved/geometry/polygon.hpp"
#include "ved/geometry/quantize.hpp"

namespace ved {

Rgb background_for_starter(const Scene& scene) {
  constexpr int darkest_visible = 72;
  constexpr double most_dark_share = 0.5;
  constexpr Rgb slate = Rgb::from_hex(0x667799);
  if (scene.background) return *scene.background;
  double area = 0, dark_area = 0;
  for (const Object& object : scene.objects) {
    for (const PolygonId id : object.mesh.polygon_ids()) {
      const Rgb lit = scene.palette[object.mesh.styles[id].color].shade(scene.light.maximum);
      const double own = glm::length(area_vector({object.mesh, id}));
      area += own;
      if (std::max({lit.r, lit.g, lit.b}) < darkest_visible) dark_area += own;
    }
  }
  return dark_area > most_dark_share * area ? slate : Rgb();
}

ScreenPalette palette_with_background(const Palette& palette, const std::vector<bool>& used,
                                      const ScreenColors& screen, Rgb background) {
  ScreenPalette fitted = fit_palette(palette, used, screen);
  if (background == fitted.colors[0]) return fitted;
  // The shades that were black need another entry.
  if (std::cmp_less(fitted.colors.size(), screen.count)) fitted.colors.emplace_back();
  const auto darkest =
      static_cast<std::uint8_t>(1 + nearest_color(std::span(fitted.colors).subspan(1), Rgb()));
  for (Shade& shade : fitted.shades) {
    if (shade.color == 0) shade = {darkest, darkest, 0};
  }
  fitted.colors[0] = background;
  return fitted;
}

int channel_level(int channel, int bits) { return (channel * ((1 << bits) - 1) + 127) / 255; }

}  // namespace ved
