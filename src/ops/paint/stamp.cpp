#include "ved/ops/stamp.hpp"

#include <algorithm>
#include <glm/vec4.hpp>

#include "ved/base/error.hpp"
#include "ved/geometry/quantize.hpp"

namespace ved::ops {
namespace {

/// The mean of the opaque pixels under one pixel of the smaller picture, if they are most of them.
Pixel stamp_pixel(const Image& picture, Size size, int x, int y) {
  const glm::ivec2 from(picture.size.width, picture.size.height);
  const glm::ivec2 to(size.width, size.height);
  const glm::ivec2 first = glm::ivec2(x, y) * from / to;
  const glm::ivec2 end = glm::max(glm::ivec2(x + 1, y + 1) * from / to, first + 1);
  glm::dvec4 sum(0);
  for (int row = first.y; row < end.y; ++row) {
    for (int column = first.x; column < end.x; ++column) {
      const Pixel pixel = picture.at(column, row);
      const Rgb color = rgb_of(pixel);
      if (alpha_of(pixel) >= 128) sum += glm::dvec4(color.r, color.g, color.b, 1);
    }
  }
  if (2 * sum.w < 1.0 * (end.x - first.x) * (end.y - first.y)) return 0;
  const glm::vec<3, std::uint8_t> mean(glm::round(Vec3(sum) / sum.w));
  return to_pixel({mean.x, mean.y, mean.z});
}

void limit_stamp_colors(Image& stamp) {
  constexpr std::size_t most_colors = 32;
  std::map<Pixel, std::size_t> counts;
  for (const Pixel pixel : stamp.pixels) {
    if (pixel != 0) ++counts[pixel];
  }
  if (counts.size() <= most_colors) return;
  std::vector<CountedColor> colors;
  colors.reserve(counts.size());
  for (const auto& [pixel, count] : counts) colors.push_back({rgb_of(pixel), count});
  const std::vector<Rgb> kept = reduce_colors(std::move(colors), most_colors);
  for (Pixel& pixel : stamp.pixels) {
    if (pixel != 0) pixel = to_pixel(kept[nearest_color(kept, rgb_of(pixel))]);
  }
}

}  // namespace

Image stamp_of(const Image& picture, std::optional<int> rows) {
  constexpr double usual_side = 64;
  const auto [width, height] = picture.size;
  const double scale =
      rows ? 1.0 * *rows / height : std::min(1.0, usual_side / std::max(width, height));
  const auto scaled = [&](int side) { return std::max<int>(1, std::lround(side * scale)); };
  Image stamp{{scaled(width), scaled(height)}};
  if (std::max(stamp.size.width, stamp.size.height) > max_stamp_side) {
    fail("the stamp would be {} by {} cells, and the limit is {} on a side", stamp.size.width,
         stamp.size.height, max_stamp_side);
  }
  for (int y = 0; y < stamp.size.height; ++y) {
    for (int x = 0; x < stamp.size.width; ++x)
      stamp.pixels.push_back(stamp_pixel(picture, stamp.size, x, y));
  }
  limit_stamp_colors(stamp);
  return stamp;
}

StampPlace::StampPlace(const CellGrid& grid, Size size, const Vec3& at, const Vec3& right,
                       const Vec3& up)
    : size_(size) {
  const Vec2 upward(up * grid.axes);
  const int column = std::abs(upward.y) >= std::abs(upward.x) ? 1 : 0;
  down_[column] = upward[column] >= 0 ? -1 : 1;
  across_[1 - column] = glm::dot(right, grid.axes[1 - column]) >= 0 ? 1 : -1;
  // A stamp of even size has its middle on the nearest corner of the cell.
  const Vec2 to_first = Vec2(across_ * (size.width - 1) + down_ * (size.height - 1)) / 2.0;
  top_left_ = CellGrid().cell_at(grid.place_of(at) - to_first);
}

CellRange StampPlace::cells() const {
  const Cell last = cell_of(size_.width - 1, size_.height - 1);
  return {glm::min(top_left_, last), glm::max(top_left_, last)};
}

Painting stamped(Canvas& canvas, PolygonId face, const Image& stamp, const StampPlace& place,
                 const std::function<ColorIndex(Rgb)>& index_of_color) {
  const CellGrid& own = canvas.grid_of(face);
  Painting::Coat coat{own};
  for (int y = 0; y < stamp.size.height; ++y) {
    for (int x = 0; x < stamp.size.width; ++x) {
      const Cell cell = place.cell_of(x, y);
      if (stamp.at(x, y) != 0)
        coat.colors[{cell.y, cell.x}] = index_of_color(rgb_of(stamp.at(x, y)));
    }
  }
  Painting painting;
  coat.grid.count.reset();
  Polygons polygons = canvas.polygons_under(coat.grid, place.cells(), face);
  painting.add(coat, polygons);
  // On its own face, the outermost cells reach to the edge.
  std::erase_if(polygons, [&](PolygonId id) { return &canvas.grid_of(id) != &own; });
  coat.grid = own;
  painting.add(std::move(coat), polygons);
  return painting;
}

}  // namespace ved::ops
