#include "ved/workbench/grid.hpp"

#include <algorithm>

#include "ved/base/portable_math.hpp"
#include "ved/workbench/viewpoint.hpp"

#include "ved/geometry/predicates.hpp"

namespace ved {

Rgb axis_color(Axis axis) {
  constexpr std::array<std::uint32_t, 3> colors{0xf0605c, 0x6cc04c, 0x5090f8};
  return Rgb::from_hex(colors[index_of(axis)]);
}

double grid_step_for(const Bounds& box) {
  const double extent = box.size()[index_of(dominant_axis(box.size()))];
  if (extent == 0 || (extent >= 100 && extent <= 5000)) return 10;
  return portable::pow(10.0, std::floor(portable::log10(std::max(extent, 1e-8) / 10)));
}

double cell_size_for(const Bounds& box, std::size_t polygons) {
  const double cells = std::clamp(3 * std::sqrt(static_cast<double>(polygons)), 10.0, 30.0);
  const double wanted = largest_of(box.size()) / cells;
  double best = 1;
  for (double power = 1; power <= 1e15 && wanted > 0; power *= 10) {
    for (const double digit : {1, 2, 4, 5}) {
      const double size = digit * power / 1e6;
      if (std::abs(size - wanted) < std::abs(best - wanted)) best = size;
    }
  }
  return best;
}

double shown_grid_step(const Camera& camera, double step, double min_pixels) {
  const double wanted = min_pixels * camera.distance / camera.focal / step;
  if (wanted <= 1) return step;
  const double decade = portable::pow(10.0, std::floor(portable::log10(wanted)));
  const double rest = wanted / decade;
  return step * decade * (rest <= 2 ? 2 : rest <= 5 ? 5 : 10);
}

double snapped(double value, double step) {
  const double steps = std::round(value / step);
  const double per_unit = std::round(1 / step);
  return (step < 1 && std::abs(per_unit * step - 1) < 1e-9 ? steps / per_unit : steps * step) + 0.0;
}

std::vector<Guide> grid_guides(const Camera& camera, const GridLook& look) {
  const int normal = index_of(dominant_axis(look.plane.normal));
  Vec3 middle = camera.target;
  middle[normal] = look.plane.point[normal];
  // Seen straight on, the grid fills the view. Seen at a slant, it is a mat under the model.
  const double half_view =
      std::max(camera.size.width, camera.size.height) / camera.pixels_per_unit(middle) / 2;
  const double reach = side_seen(camera) ? half_view : camera.distance / 2;
  const double major = look.step * 5;
  const int half_count =
      5 * static_cast<int>(std::min(std::ceil(reach / major) + (side_seen(camera) ? 1 : 0), 60.0));

  std::vector<Guide> guides;
  for (const int along : {(normal + 1) % 3, (normal + 2) % 3})
    middle[along] = snapped(middle[along], major);
  for (const int along : {(normal + 1) % 3, (normal + 2) % 3}) {
    const int across = 3 - normal - along;
    for (int line = -half_count; line <= half_count; ++line) {
      Guide guide{middle, middle, to_pixel(look.color, line % 5 == 0 ? 44 : 16)};
      guide.from[across] = guide.to[across] = middle[across] + line * look.step;
      guide.from[along] -= half_count * look.step;
      guide.to[along] += half_count * look.step;
      if (std::abs(guide.from[across]) < look.step / 2)
        guide.color = to_pixel(axis_color(static_cast<Axis>(along)), 150);
      guides.push_back(guide);
    }
  }
  return guides;
}

}  // namespace ved
