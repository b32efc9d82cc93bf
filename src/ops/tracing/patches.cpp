#include "ops/tracing/patches.hpp"

#include <tbb/parallel_for.h>

#include <cmath>
#include <functional>
#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>
#include <map>

#include "ops/tracing/segmentation.hpp"

// Each facet is photographed on a grid in its own plane. Cells are about one size all over the
// model, so the work does not depend on the size of a texture, or on how often it repeats. Each
// grid is segmented by itself, and the borders that gain most in the whole model are cut.

namespace ved::ops::tracing {
namespace {

struct Photograph {
  GridOutline outline;
  Segmentation segmentation;
  float cell_area = 1;  ///< Against that of the usual cell.
};

/// Whether the cells show just a soft ramp. Bands would cost polygons, and show nothing new.
bool is_gradient(const Image& cells, const Marks& inside) {
  constexpr double widest_spread = 0.06;
  constexpr double largest_feature = 0.05;
  const auto each_cell = [&](const auto& visit) {
    for (int y = 0, i = 0; y < cells.size.height; ++y) {
      for (int x = 0; x < cells.size.width; ++x, ++i) {
        if (inside[i]) visit(Vec3(x, y, 1), glm::dvec4(look_of(cells.pixels[i])));
      }
    }
  };
  Mat3 moments(1e-6);
  glm::dmat3x4 sums(0);
  each_cell([&](const Vec3& at, const glm::dvec4& look) {
    moments += glm::outerProduct(at, at);
    sums += glm::outerProduct(look, at);
  });
  const double count = moments[2][2];
  const glm::dmat3x4 ramp = sums * glm::inverse(moments);
  const glm::dvec4 mean = sums[2] / count;
  double spread = 0;
  double misfit = 0;
  double worst = 0;
  each_cell([&](const Vec3& at, const glm::dvec4& look) {
    const glm::dvec4 miss = look - ramp * at;
    spread += glm::dot(look - mean, look - mean);
    misfit += glm::dot(miss, miss);
    worst = std::max(worst, glm::dot(miss, miss));
  });
  return spread < widest_spread * widest_spread * count && misfit <= 0.15 * spread + 1e-5 * count &&
         worst < largest_feature * largest_feature;
}

bool is_within(std::span<const Vec2> corners, const Vec2& point) {
  for (std::size_t i = 0, before = corners.size() - 1; i < corners.size(); before = i++) {
    if (cross_of(corners[i] - corners[before], point - corners[before]) < 0) return false;
  }
  return true;
}

/// In a drawing, a texel between two flat colors tells where their border runs, so texels are
/// blended. In a busy picture each texel is a detail of its own, which blending would wash out.
enum class Content { drawing, busy };

std::map<const Texture*, Content> contents_of(std::span<TracedFacet* const> facets,
                                              const Progress* progress) {
  constexpr std::size_t samples = 20'000;
  constexpr float visible_step = 0.015F;
  constexpr double busy_share = 0.3;
  // For each texture, the area that was looked at, and the part where neighbors differ.
  std::map<const Texture*, Vec2> areas;
  const auto per_facet = static_cast<int>(1 + samples / facets.size());
  for (const TracedFacet* traced : watched(facets, progress)) {
    const TexturedFacet& facet = traced->facet;
    const double area = area_of(*traced->mesh, facet);
    Vec2& sum = areas.try_emplace(facet.texture, 0).first->second;
    for (int i = 0; i < per_facet; ++i) {
      const Vec2 shares = scattered_shares(i);
      const Vec2 at = mixed(frame_of(facet.texels), {1 - shares.x - shares.y, shares});
      const float step = squared_distance(look_of(texel_at(*facet.texture, at)),
                                          look_of(texel_at(*facet.texture, at + 1.0)));
      sum += Vec2(area, step > visible_step * visible_step ? area : 0);
    }
  }
  std::map<const Texture*, Content> contents;
  for (const auto& [texture, sum] : areas)
    contents[texture] = sum.y > busy_share * sum.x ? Content::busy : Content::drawing;
  return contents;
}

/// Nothing if the facet is too small or too plain to cut.
std::optional<Photograph> photograph_of(const TracedFacet& traced, Content content,
                                        double usual_cell) {
  const TexturedFacet& facet = traced.facet;
  constexpr double fewest_cells = 6;
  const double area = area_of(*traced.mesh, facet);
  if (!(area > fewest_cells * usual_cell * usual_cell)) return {};
  std::vector<Vec2> flat = laid_flat(*traced.mesh, facet);
  if (flat.empty()) return {};
  const auto texels_per_unit = [&](const std::vector<Vec2>& corners) {
    const auto [a, b, c] = frame_of(corners);
    const auto [at_a, at_b, at_c] = frame_of(facet.texels);
    return glm::dmat2(at_b - at_a, at_c - at_a) * glm::inverse(glm::dmat2(b - a, c - a));
  };
  const auto longest = [](const glm::dmat2& map) {
    return std::max(glm::length(map[0]), glm::length(map[1]));
  };
  const double density = longest(texels_per_unit(flat));
  if (!(density > 0)) return {};
  // In a drawing, finer cells would only show the blur of borders. But a facet needs some across
  // it.
  const double finest = (content == Content::busy ? 0.35 : 0.9) / density;
  const double cell = std::max(usual_cell, std::min(finest, std::sqrt(area) / 8));
  for (Vec2& corner : flat) corner /= cell;
  std::optional<GridOutline> outline = on_grid(std::move(flat), 1e9);
  if (!outline) return {};

  const glm::dmat2 map = texels_per_unit(outline->corners);
  const auto texel_under = [&](const Vec2& point) {
    return facet.texels[0] + map * (point - outline->corners[0]);
  };
  const double reach = longest(map);
  const auto samples = static_cast<int>(std::min(reach * reach + 1, 8.0));
  const auto look_up = content == Content::busy ? texel_at : blended_texel_at;
  Image cells{outline->size, std::vector<Pixel>(outline->size.area())};
  Marks inside(cells.pixels.size());
  for (int y = 0, i = 0; y < cells.size.height; ++y) {
    for (int x = 0; x < cells.size.width; ++x, ++i) {
      const Vec2 corner(x, y);
      if (!is_within(outline->corners, corner + 0.5)) continue;
      inside[i] = 1;
      PixelMean mean;
      if (samples == 1) mean.add(look_up(*facet.texture, texel_under(corner + 0.5)));
      for (int sample = 0; sample < samples && samples > 1; ++sample) {
        const Vec2 point = corner + scattered_point(sample);
        if (is_within(outline->corners, point))
          mean.add(texel_at(*facet.texture, texel_under(point)));
      }
      cells.pixels[i] = mean.of_most();
    }
  }
  if (std::count(inside.begin(), inside.end(), 1) < fewest_cells || is_gradient(cells, inside))
    return {};
  return Photograph{std::move(*outline), Segmentation(std::move(cells), std::move(inside)),
                    static_cast<float>(cell * cell / (usual_cell * usual_cell))};
}

Tiling left_whole(const TexturedFacet& facet) {
  const MeanColor color = mean_color(facet);
  return {.color = color.mean.of_most(), .has_exact_colors = color.is_uniform};
}

/// A polygon of several facets stays whole unless one of them is cut or clear.
std::ptrdiff_t added_polygons(std::span<TracedFacet* const> facets) {
  std::ptrdiff_t added = 0;
  for (std::size_t first = 0, end = 0; first < facets.size(); first = end) {
    const TracedFacet& head = *facets[first];
    std::ptrdiff_t count = 0;
    bool is_whole = true;
    for (; end < facets.size() && facets[end]->mesh == head.mesh &&
           facets[end]->facet.polygon == head.facet.polygon;
         ++end) {
      const Tiling& tiling = facets[end]->tiling;
      count += static_cast<std::ptrdiff_t>(tiling.polygon_count());
      is_whole &= !tiling.is_cut() && tiling.color != clear_pixel;
    }
    if (!is_whole) added += count - (head.facet.partner.valid() ? 2 : 1);
  }
  return added;
}

template <class Work>
void in_parallel(std::size_t count, Progress* progress, const Work& work) {
  constexpr std::size_t batches = 32;
  for (std::size_t batch = 0; batch < batches; ++batch) {
    report(progress, static_cast<double>(batch) / batches);
    tbb::parallel_for(count * batch / batches, count * (batch + 1) / batches, work);
  }
}

}  // namespace

void trace_patches(std::span<TracedFacet* const> facets, std::size_t allowance,
                   Progress* progress) {
  double area = 0;
  for (const TracedFacet* traced : watched(facets, progress))
    area += area_of(*traced->mesh, traced->facet);
  const double cell_count = std::min(400'000 + 20 * static_cast<double>(allowance), 8e6);
  const double cell = std::sqrt(area / cell_count);

  const std::map<const Texture*, Content> contents = contents_of(facets, progress);
  std::vector<std::optional<Photograph>> photographs(facets.size());
  in_parallel(facets.size(), Phase(progress, 0, 0.6), [&](std::size_t i) {
    photographs[i] = photograph_of(*facets[i], contents.at(facets[i]->facet.texture), cell);
    if (!photographs[i]) facets[i]->tiling = left_whole(facets[i]->facet);
  });
  std::vector<float> gains;
  for (const std::optional<Photograph>& photograph : photographs) {
    if (!photograph) continue;
    for (const float gain : photograph->segmentation.gains())
      gains.push_back(gain * photograph->cell_area);
  }
  std::ranges::sort(gains, std::greater());

  // A patch with holes takes several polygons, and a thin one may vanish. So the count is found by
  // trying: once with more borders if much is left over, and then with fewer until they fit.
  const auto wanted = static_cast<double>(allowance);
  double border_count = 0.9 * wanted;
  bool may_grow = true;
  for (double done = 0.6;; done = (1 + done) / 2) {
    const auto kept = static_cast<std::size_t>(border_count);
    const float least = kept < gains.size() ? gains[kept] * 1.0001F : 0;
    in_parallel(facets.size(), Phase(progress, done, (1 + done) / 2), [&](std::size_t i) {
      const std::optional<Photograph>& photograph = photographs[i];
      if (!photograph) return;
      const auto patches = photograph->segmentation.patches(least / photograph->cell_area);
      Tiling& tiling = facets[i]->tiling;
      tiling = patches ? tile_cells(photograph->outline, *patches, Borders::smooth) : Tiling();
      tiling.slack = 1.2;
      if (!tiling.is_cut()) tiling = left_whole(facets[i]->facet);
    });
    const std::ptrdiff_t added = added_polygons(facets);
    const double used = std::max(0.5, static_cast<double>(added) / wanted);
    const bool grows = std::exchange(may_grow, false) && used < 0.9 && kept < gains.size();
    if ((used <= 1 && !grows) || kept == 0) return;
    border_count = static_cast<double>(std::min(kept, gains.size())) * 0.95 / used;
  }
}

}  // namespace ved::ops::tracing
