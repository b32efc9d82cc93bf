#include "io/color/atlas.hpp"

#include "io/color/colors.hpp"

namespace ved::io {
namespace {

constexpr int swatch_side = 2;
constexpr int least_atlas_side = 8;  ///< The Nintendo DS takes no smaller texture.

}  // namespace

ColorAtlas::ColorAtlas(const Scene& scene) {
  std::vector<Rgb> colors;
  for (const ColorIndex index : colors_in_use(scene)) {
    const Rgb color = scene.palette[index].color;
    if (swatches_.try_emplace(color.hex(), colors.size()).second) colors.push_back(color);
  }
  int across = least_atlas_side / swatch_side;
  while (std::cmp_less(across * across, colors.size())) across *= 2;
  colors.resize(Size{across, across}.area(), colors.empty() ? plain_color : colors.back());
  image_.size = {across * swatch_side, across * swatch_side};
  for (int y = 0; y < image_.size.height; ++y) {
    for (int x = 0; x < image_.size.width; ++x)
      image_.pixels.push_back(to_pixel(colors[y / swatch_side * across + x / swatch_side]));
  }
}

Vec2 ColorAtlas::middle_of(std::size_t swatch) const {
  const std::size_t across = image_.size.width / swatch_side;
  return (Vec2(swatch % across, swatch / across) + 0.5) / static_cast<double>(across);
}

}  // namespace ved::io
