#include "ops/tracing/facets.hpp"

#include <cmath>

#include "ved/geometry/triangulator.hpp"
#include "ved/model/adjacency.hpp"

namespace ved::ops::tracing {
namespace {

/// Whether it is strictly convex, and stays flat in every pose with the texture even over it.
bool is_one_facet(const Mesh& mesh, const TexturedFacet& facet) {
  constexpr double least_turn = 0.01;
  constexpr double texel_tolerance = 0.05;
  const Outline outline(mesh.dots.span(), facet.dots);
  const std::vector<Vec2> flat = laid_flat(mesh, facet);
  if (flat.empty() || warp(outline) > fold_tolerance / 2 || !is_convex(outline)) return false;
  const double tolerance = fold_tolerance * glm::distance(flat[0], flat[flat.size() / 2]);
  for (std::size_t i = 0; i < flat.size(); ++i) {
    const Vec2 in = flat[i] - flat[outline.previous(i)];
    const Vec2 out = flat[outline.next(i)] - flat[i];
    if (!(cross_of(in, out) > least_turn * glm::length(in) * glm::length(out))) return false;
  }
  for (std::size_t i = 0; i < flat.size(); ++i) {
    const Vec3 shares = shares_in(frame_of(flat), flat[i]);
    if (glm::distance(mixed(frame_of(facet.texels), shares), facet.texels[i]) > texel_tolerance ||
        !mesh.layers.stay_within({frame_of(facet.dots), shares}, facet.dots[i], Vec3(0), tolerance))
      return false;
  }
  return true;
}

Vec2 usable_place(const Vec2& place) {
  constexpr double farthest = 1e6;
  return std::abs(place.x) < farthest && std::abs(place.y) < farthest ? place : Vec2(0);
}

std::size_t longest_side(const Outline& outline) {
  std::pair<double, std::size_t> longest;
  for (std::size_t i = 0; i < outline.size(); ++i)
    longest = std::max(longest, {glm::distance(outline[i], outline[outline.next(i)]), i});
  return longest.second;
}

/// Two triangles as one outline, if they agree about the texture along the side that they share.
std::optional<TexturedFacet> quad_of(const TexturedFacet& first, std::size_t side,
                                     const TexturedFacet& second, std::size_t other_side) {
  const auto agree = [&](std::size_t one, std::size_t other) {
    return first.dots[one % 3] == second.dots[other % 3] &&
           first.texels[one % 3] == second.texels[other % 3];
  };
  if (first.texture != second.texture || !agree(side, other_side + 1) ||
      !agree(side + 1, other_side))
    return {};
  TexturedFacet quad{first.polygon, second.polygon, first.texture};
  for (const auto& [from, corner] : {std::pair(&first, side + 1),
                                     {&first, side + 2},
                                     {&first, side},
                                     {&second, other_side + 2}}) {
    quad.dots.push_back(from->dots[corner % 3]);
    quad.texels.push_back(from->texels[corner % 3]);
  }
  return quad;
}

}  // namespace

std::vector<TexturedFacet> facets_of(const TexturedMesh& textured,
                                     std::span<const Texture> textures, const Progress* progress) {
  const Mesh& mesh = textured.mesh;
  std::vector<TexturedFacet> facets;
  Triangulator triangulator;
  for (const PolygonId id : watched(IdRange<PolygonId>(textured.textures.size()), progress)) {
    if (!textured.textures[id].valid()) continue;
    const Texture& texture = textures[textured.textures[id]];
    TexturedFacet whole{id, {}, &texture, {mesh.polygon(id).begin(), mesh.polygon(id).end()}};
    for (const Vec2& place : std::span(textured.places).subspan(mesh.starts[id], whole.dots.size()))
      whole.texels.push_back(usable_place(place) * size_in_texels(texture));
    if (whole.dots.size() <= 3 || is_one_facet(mesh, whole)) {
      facets.push_back(std::move(whole));
      continue;
    }
    for (const auto& [a, b, c] : triangulator.split({mesh, id})) {
      facets.push_back({id,
                        {},
                        &texture,
                        {whole.dots[a], whole.dots[b], whole.dots[c]},
                        {whole.texels[a], whole.texels[b], whole.texels[c]}});
    }
  }
  return facets;
}

void pair_triangles(const Mesh& mesh, std::vector<TexturedFacet>& facets,
                    const Progress* progress) {
  if (facets.empty()) return;
  std::vector<TexturedFacet*> single(mesh.polygon_count());
  for (TexturedFacet& facet : facets) {
    if (mesh.polygon(facet.polygon).size() == 3) single[facet.polygon] = &facet;
  }
  const EdgeTable edges(mesh, progress);
  const auto side_of = [&](const EdgeUse& use) { return use.corner - mesh.starts[use.polygon]; };
  const auto is_longest = [&](const EdgeUse& use) {
    return side_of(use) == longest_side({mesh, use.polygon});
  };
  // A quad's diagonal is mostly the longest side of both halves, so those edges go first.
  for (const bool longest_only : {true, false}) {
    for (const EdgeId edge : watched(edges.ids(), progress)) {
      const std::span<const EdgeUse> uses = edges.uses(edge);
      for (std::size_t i = 1; i < uses.size(); ++i) {
        TexturedFacet*& first = single[uses[i - 1].polygon];
        TexturedFacet*& second = single[uses[i].polygon];
        if (first == nullptr || second == nullptr || first == second) continue;
        if (longest_only && !(is_longest(uses[i - 1]) && is_longest(uses[i]))) continue;
        auto quad = quad_of(*first, side_of(uses[i - 1]), *second, side_of(uses[i]));
        if (!quad || !is_one_facet(mesh, *quad)) continue;
        *first = std::move(*quad);
        second->dots.clear();
        first = second = nullptr;
      }
    }
  }
  std::erase_if(facets, [](const TexturedFacet& facet) { return facet.dots.empty(); });
}

std::vector<Vec2> laid_flat(const Mesh& mesh, const TexturedFacet& facet) {
  const Outline outline(mesh.dots.span(), facet.dots);
  const Vec3 normal = unit_normal(outline);
  if (normal == Vec3(0)) return {};
  const std::size_t side = longest_side(outline);
  const Vec3 right = unit_or_zero(outline[outline.next(side)] - outline[side]);
  const Vec3 up = glm::cross(normal, right);
  std::vector<Vec2> flat;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec3 arm = outline[i] - outline[side];
    flat.emplace_back(glm::dot(arm, right), glm::dot(arm, up));
  }
  return flat;
}

double area_of(const Mesh& mesh, const TexturedFacet& facet) {
  return glm::length(area_vector({mesh.dots.span(), facet.dots}));
}

MeanColor mean_color(const TexturedFacet& facet) {
  constexpr double most_samples = 48;
  const std::vector<Vec2>& texels = facet.texels;
  MeanColor color;
  std::optional<Pixel> first;
  for (std::size_t last = std::min<std::size_t>(2, texels.size() - 1); last < texels.size();
       ++last) {
    const Vec2 along = texels[last - std::min<std::size_t>(last, 1)] - texels[0];
    const Vec2 across = texels[last] - texels[0];
    const double reach = glm::length(along) + glm::length(across);
    const auto count = static_cast<int>(std::min(most_samples, 1 + 8 * reach));
    const double weight = (1e-9 + std::abs(cross_of(along, across))) / count;
    for (int i = 0; i < count; ++i) {
      const Vec2 shares = scattered_shares(i);
      const Pixel pixel =
          texel_at(*facet.texture, texels[0] + along * shares.x + across * shares.y);
      if (!first) first = pixel;
      color.is_uniform &= pixel == *first;
      color.mean.add(pixel, weight);
    }
  }
  return color;
}

}  // namespace ved::ops::tracing
