// What glows is gathered into a small picture, blurred there, and stretched over the large one.

#include "render/studio/bloom.hpp"

#include <algorithm>

#include "render/studio/ray_tree.hpp"
#include "ved/geometry/color_space.hpp"
#include "ved/render/parallel.hpp"

namespace ved::render {
namespace {

struct Halo {
  Size size;
  std::vector<Float3> cells;

  Float3 at(int x, int y) const {
    return cells[std::clamp(y, 0, size.height - 1) * size.width + std::clamp(x, 0, size.width - 1)];
  }

  void blur(glm::ivec2 step) {
    constexpr int radius = 2;
    std::vector<Float3> blurred(cells.size(), Float3(0));
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) {
        for (int i = -radius; i <= radius; ++i)
          blurred[y * size.width + x] += at(x + step.x * i, y + step.y * i) / (2.0F * radius + 1);
      }
    }
    cells = std::move(blurred);
  }
};

}  // namespace

void add_bloom(Image& image, const FacetMap& map, const Facets& facets, const Palette& palette) {
  constexpr int cells_across = 200;
  constexpr float strength = 0.75F;
  const int cell = std::max(1, std::min(image.size.width, image.size.height) / cells_across);
  const int side = map.size.width / image.size.width;
  Halo halo{{(image.size.width + cell - 1) / cell, (image.size.height + cell - 1) / cell}};
  halo.cells.assign(halo.size.area(), Float3(0));
  const float share = strength / static_cast<float>(cell * cell);
  for (int y = 0; y < image.size.height; ++y) {
    for (int x = 0; x < image.size.width; ++x) {
      const FacetId id = map.at(x * side + side / 2, y * side + side / 2);
      if (id == no_facet || !palette[facets[id].color].glows) continue;
      halo.cells[y / cell * halo.size.width + x / cell] +=
          Float3(to_channels(palette[facets[id].color].color)) * share;
    }
  }
  for (int pass = 0; pass < 6; ++pass) halo.blur({pass % 2, 1 - pass % 2});

  for_tasks(image.size.height, [&](std::size_t row, std::size_t /*worker*/) {
    const auto y = static_cast<int>(row);
    for (int x = 0; x < image.size.width; ++x) {
      const glm::vec2 place = (glm::vec2(x, y) + 0.5F) / static_cast<float>(cell) + 0.5F;
      const glm::ivec2 after(place);
      const glm::vec2 past = place - glm::vec2(after);
      const auto along = [&](int line) {
        return glm::mix(halo.at(after.x - 1, line), halo.at(after.x, line), past.x);
      };
      const Vec3 light = glm::mix(along(after.y - 1), along(after.y), past.y);
      Pixel& pixel = image.at(x, y);
      if (light == Vec3(0) || alpha_of(pixel) == 0) continue;
      // As a second projector would add it, so that nothing passes white.
      const Vec3 own = to_channels(rgb_of(pixel));
      pixel = to_pixel(to_rgb(own + light * (1.0 - own)), alpha_of(pixel));
    }
  });
}

}  // namespace ved::render
