#include "ops/tracing/pixel_art.hpp"

#include <cmath>
#include <numeric>
#include <unordered_set>

namespace ved::ops::tracing {
namespace {

/// The pixels under a facet.
struct PixelWindow {
  GridOutline outline;
  const Texture* texture = nullptr;
  Vec2 step{1};  ///< Texels to a cell. It is negative in x if the facet shows them mirrored.

  Image cells() const {
    Image image{outline.size, std::vector<Pixel>(outline.size.area())};
    for (int y = 0; y < image.size.height; ++y) {
      for (int x = 0; x < image.size.width; ++x)
        image.at(x, y) = texel_at(*texture, (outline.origin + Vec2(x, y) + 0.5) * step);
    }
    return image;
  }
};

/// A facet that shows just a line of the texture is striped. Its corners are spread over the width
/// of that line's pixels, so that it has an area to cut.
void widen_line(const std::vector<Vec2>& flat, int axis, std::vector<Vec2>& corners) {
  const auto [a, b, c] = frame_of(flat);
  const auto [at_a, at_b, at_c] = frame_of(corners);
  const Vec2 along_stripes = (b - a) * (at_c - at_a)[1 - axis] - (c - a) * (at_b - at_a)[1 - axis];
  Bounds reach;
  for (const Vec2& corner : flat) reach.add(Vec3(glm::dot(corner, along_stripes)));
  if (!(reach.size().x > 0)) return;
  const double line = std::floor((at_a + at_b + at_c)[axis] / 3);
  for (std::size_t i = 0; i < corners.size(); ++i)
    corners[i][axis] = line + (glm::dot(flat[i], along_stripes) - reach.min.x) / reach.size().x;
}

Vec2 extent_of(std::span<const Vec2> corners) {
  Bounds box;
  for (const Vec2& corner : corners) box.add(Vec3(corner, 0));
  return box.size();
}

constexpr double most_pixel_cells = 1 << 24;

std::optional<PixelWindow> window_of(const TracedFacet& traced, int pixel_size) {
  constexpr double thin = 0.05;
  std::vector<Vec2> corners = traced.facet.texels;
  for (Vec2& corner : corners) corner /= pixel_size;
  const Vec2 extent = extent_of(corners);
  if (extent.x < thin && extent.y < thin) return {};
  const std::vector<Vec2> flat = laid_flat(*traced.mesh, traced.facet);
  if (flat.empty()) return {};
  for (const int axis : {0, 1}) {
    if (extent[axis] < thin) widen_line(flat, axis, corners);
  }
  const auto [a, b, c] = frame_of(corners);
  const double way = cross_of(b - a, c - a) < 0 ? -1 : 1;
  for (Vec2& corner : corners) corner.x *= way;
  std::optional<GridOutline> outline = on_grid(std::move(corners), most_pixel_cells);
  if (!outline) return {};
  return PixelWindow{std::move(*outline), traced.facet.texture,
                     Vec2(way, 1) * static_cast<double>(pixel_size)};
}

/// Tells pixel art from gradients, paintings and photographs, by what the facets show of it.
class PixelCensus {
 public:
  static constexpr std::size_t most_colors = 256;

  void add(const Image& cells) {
    for (int y = 0; y < cells.size.height; ++y) {
      for (int x = 0; x < cells.size.width; ++x) {
        const Pixel pixel = cells.at(x, y);
        if (y > 0) add_step(pixel, cells.at(x, y - 1));
        if (x > 0 && !add_step(pixel, cells.at(x - 1, y))) continue;
        if (colors_.size() <= most_colors) colors_.insert(pixel);
      }
    }
  }

  std::size_t color_count() const { return colors_.size(); }
  bool is_mostly_gradients() const { return faint_steps_ > 2 * sharp_steps_; }

 private:
  bool add_step(Pixel one, Pixel other) {
    constexpr float faint = 0.014F;
    if (one == other) return false;
    ++(squared_distance(look_of(one), look_of(other)) < faint * faint ? faint_steps_
                                                                      : sharp_steps_);
    return true;
  }

  std::unordered_set<Pixel> colors_;
  std::size_t faint_steps_ = 0;
  std::size_t sharp_steps_ = 0;
};

bool shows_pixel_art(std::span<const std::optional<PixelWindow>> windows, const Texture& texture,
                     int pixel_size, const Progress* progress) {
  const std::size_t pixels = texture.image->size.area() / pixel_size / pixel_size;
  std::size_t shown = 0;
  for (const std::optional<PixelWindow>& window : windows)
    shown += window ? window->outline.size.area() : 0;
  shown = std::min(shown, pixels);
  constexpr std::size_t tiny = std::size_t{32} * 32;
  if (pixels <= tiny) return true;
  // The larger a picture is, the fewer colors it must have.
  const std::size_t most_colors = texture.is_pixelated || shown <= 4 * tiny ? SIZE_MAX
                                  : shown <= 16 * tiny ? PixelCensus::most_colors
                                                       : 32;
  PixelCensus census;
  for (const std::optional<PixelWindow>& window : watched(windows, progress)) {
    if (window) census.add(window->cells());
    if (census.color_count() > most_colors) return false;
  }
  return !census.is_mostly_gradients();
}

/// A corner between cells of three colors or more is a dot of the result, and so is a border's
/// bend.
std::size_t count_bends(const Image& cells) {
  std::size_t count = 0;
  for (int y = 1; y < cells.size.height; ++y) {
    for (int x = 1; x < cells.size.width; ++x) {
      const auto [a, b, c, d] = std::array{cells.at(x - 1, y - 1), cells.at(x, y - 1),
                                           cells.at(x - 1, y), cells.at(x, y)};
      if (!(a == b && c == d) && !(a == c && b == d)) ++count;
    }
  }
  return count;
}

}  // namespace

int pixel_size_of(const Image& image) {
  int size = std::gcd(image.size.width, image.size.height);
  for (int y = 0; y < image.size.height && size > 1; ++y) {
    for (int x = 0; x < image.size.width; ++x) {
      if (x > 0 && image.at(x, y) != image.at(x - 1, y)) size = std::gcd(size, x);
      if (y > 0 && image.at(x, y) != image.at(x, y - 1)) size = std::gcd(size, y);
    }
  }
  return size;
}

std::optional<std::size_t> trace_pixel_art(std::span<TracedFacet* const> facets, int pixel_size,
                                           std::size_t allowance, const Progress* progress) {
  double cell_count = 0;
  std::vector<std::optional<PixelWindow>> windows;
  for (const TracedFacet* traced : watched(facets, progress)) {
    const Vec2 extent = extent_of(traced->facet.texels) / static_cast<double>(pixel_size);
    cell_count += std::max(1.0, extent.x) * std::max(1.0, extent.y);
    if (cell_count > most_pixel_cells) return {};
    windows.push_back(window_of(*traced, pixel_size));
  }
  if (!shows_pixel_art(windows, *facets[0]->facet.texture, pixel_size, progress)) return {};

  constexpr std::size_t bends_per_polygon = 4;
  std::size_t bends = 0;
  std::size_t added = 0;
  bool any_is_cut = false;
  for (const std::size_t i : watched(IdRange<PolygonId>(facets.size()), progress)) {
    Tiling& tiling = facets[i]->tiling;
    if (const std::optional<PixelWindow>& window = windows[i]) {
      const Image cells = window->cells();
      if ((bends += count_bends(cells)) > bends_per_polygon * allowance) return {};
      tiling = tile_cells(window->outline, cells, Borders::stepped);
    } else {
      tiling = {.color = mean_color(facets[i]->facet).mean.of_most()};
    }
    tiling.has_exact_colors = true;
    any_is_cut |= tiling.is_cut();
    added += std::max<std::size_t>(tiling.polygon_count(), 1) - 1;
    if (added > allowance) return {};
  }
  // A model that only takes its colors from a chart keeps its polygons.
  for (TracedFacet* traced : facets) traced->joins_partner = any_is_cut;
  return added;
}

}  // namespace ved::ops::tracing
