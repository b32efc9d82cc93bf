#include "ved/ops/tracing.hpp"

#include <map>
#include <tuple>
#include <unordered_map>

#include "ops/tracing/patches.hpp"
#include "ops/tracing/stitching.hpp"

// The textured polygons are divided into facets. Each facet gets a tiling, as pixel art or as
// patches, and the tilings are stitched into meshes again.

namespace ved::ops {
namespace tracing {
namespace {

/// For each mesh.
using ModelFacets = std::vector<std::vector<TracedFacet>>;

enum class Triangles { apart, paired };

ModelFacets facets_of_model(std::span<const TexturedMesh> model, std::span<const Texture> textures,
                            Triangles triangles, const Progress* progress) {
  ModelFacets all;
  for (const TexturedMesh& part : model) {
    std::vector<TexturedFacet> facets = facets_of(part, textures, progress);
    if (triangles == Triangles::paired) pair_triangles(part.mesh, facets, progress);
    all.emplace_back().reserve(facets.size());
    for (TexturedFacet& facet : facets) all.back().push_back({&part.mesh, std::move(facet)});
  }
  return all;
}

/// Means differ a little from patch to patch. Each takes the color of a larger patch if that looks
/// the same, so that the surface looks clean and the palette stays small.
void unify_colors(ModelFacets& all, const Progress* progress) {
  constexpr float reach = 0.016F;
  struct Use {
    bool is_exact = false;
    double area = 0;
    Pixel stand_in = clear_pixel;
  };
  std::map<Pixel, Use> uses;
  const auto each_color = [&](const auto& visit) {
    for (std::vector<TracedFacet>& facets : all) {
      for (TracedFacet& traced : watched(facets, progress)) {
        if (!traced.tiling.is_cut()) visit(traced, traced.tiling.color);
        for (Tile& tile : traced.tiling.tiles) visit(traced, tile.color);
      }
    }
  };
  each_color([&](const TracedFacet& traced, Pixel color) {
    uses[color].is_exact |= traced.tiling.has_exact_colors;
    uses[color].area += area_of(*traced.mesh, traced.facet) / (1 + traced.tiling.tiles.size());
  });
  std::vector<std::tuple<double, Pixel>> order;
  order.reserve(uses.size());
  for (const auto& [color, use] : uses) order.emplace_back(-use.area, color);
  std::ranges::sort(order);
  std::unordered_map<int, std::vector<std::pair<Pixel, Look>>> kept;
  const auto bin_of = [&](const Look& look, int step) {
    const glm::ivec3 bin =
        glm::ivec3((look + 1.0F) / reach) + glm::ivec3(step % 3, step / 3 % 3, step / 9);
    return bin.x << 16 | bin.y << 8 | bin.z;
  };
  constexpr int own_bin = 13;
  for (const auto& [area, color] : watched(order, progress)) {
    const Look look = exact_look_of(color);
    std::pair nearest(reach * reach, color);
    for (int step = 0; step < 27; ++step) {
      for (const auto& [other, its_look] : kept[bin_of(look, step)])
        nearest = std::min(nearest, {squared_distance(look, its_look), other});
    }
    uses[color].stand_in = nearest.second;
    if (nearest.second == color) kept[bin_of(look, own_bin)].emplace_back(color, look);
  }
  each_color([&](const TracedFacet& traced, Pixel& color) {
    if (!traced.tiling.has_exact_colors && !uses[color].is_exact) color = uses[color].stand_in;
  });
}

std::vector<TracedMesh> stitched_model(std::span<const TexturedMesh> model, ModelFacets& all,
                                       const Progress* progress) {
  std::vector<TracedMesh> traced;
  traced.reserve(model.size());
  for (std::size_t i = 0; i < model.size(); ++i)
    traced.push_back(stitched(model[i].mesh, all[i], progress));
  return traced;
}

/// Returns the facets of the textures that are no pixel art.
std::vector<TracedFacet*> trace_all_pixel_art(ModelFacets& all, std::size_t allowance,
                                              const Progress* progress) {
  std::map<const Texture*, std::vector<TracedFacet*>> by_texture;
  for (std::vector<TracedFacet>& facets : all) {
    for (TracedFacet& traced : facets) by_texture[traced.facet.texture].push_back(&traced);
  }
  std::map<const Image*, int> pixel_sizes;
  std::vector<TracedFacet*> others;
  for (const auto& [texture, facets] : by_texture) {
    int& pixel_size = pixel_sizes[texture->image];
    if (pixel_size == 0) pixel_size = pixel_size_of(*texture->image);
    const std::optional<std::size_t> added =
        trace_pixel_art(facets, pixel_size, allowance, progress);
    allowance -= added.value_or(0);
    if (!added) others.insert(others.end(), facets.begin(), facets.end());
  }
  return others;
}

}  // namespace
}  // namespace tracing

std::vector<TracedMesh> trace_textures(std::span<const TexturedMesh> model,
                                       std::span<const Texture> textures, Progress* progress) {
  std::size_t polygons = 0;
  for (const TexturedMesh& part : model) polygons += part.mesh.polygon_count();
  const auto allowance = [&](std::size_t least) { return std::max(least, 2 * polygons); };
  tracing::ModelFacets all =
      tracing::facets_of_model(model, textures, tracing::Triangles::paired, progress);
  const std::vector<tracing::TracedFacet*> pictured =
      tracing::trace_all_pixel_art(all, allowance(pixel_art_allowance), progress);
  if (!pictured.empty()) {
    tracing::trace_patches(pictured, allowance(patch_allowance), Phase(progress, 0.1, 0.9));
    tracing::unify_colors(all, progress);
  }
  return tracing::stitched_model(model, all, progress);
}

std::vector<TracedMesh> average_textures(std::span<const TexturedMesh> model,
                                         std::span<const Texture> textures, Progress* progress) {
  tracing::ModelFacets all =
      tracing::facets_of_model(model, textures, tracing::Triangles::apart, progress);
  for (std::vector<tracing::TracedFacet>& facets : all) {
    for (std::size_t first = 0, end = 0; first < facets.size(); first = end) {
      stop_if_canceled(progress);
      tracing::PixelMean mean;
      for (; end < facets.size() && facets[end].facet.polygon == facets[first].facet.polygon; ++end)
        mean.add(tracing::mean_color(facets[end].facet).mean.of_opaque(),
                 1e-30 + tracing::area_of(*facets[end].mesh, facets[end].facet));
      for (std::size_t i = first; i < end; ++i) facets[i].tiling.color = mean.of_opaque();
    }
  }
  return tracing::stitched_model(model, all, progress);
}

}  // namespace ved::ops
