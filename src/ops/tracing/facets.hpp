#pragma once

#include "ops/tracing/texels.hpp"

namespace ved::ops::tracing {

/// A flat, convex part of a surface, over which one texture lies evenly. It is a polygon, a
/// triangle of one, or two triangles that make a quad.
struct TexturedFacet {
  PolygonId polygon;
  PolygonId partner;  ///< The second of two triangles.
  const Texture* texture = nullptr;
  Dots dots;
  std::vector<Vec2> texels;  ///< Where each corner is in the texture.
};

/// The facets of each textured polygon in turn. A line or a point is a facet too.
std::vector<TexturedFacet> facets_of(const TexturedMesh& textured,
                                     std::span<const Texture> textures, const Progress* progress);

/// Makes one facet of each two triangles that can be one, in the place of the first.
void pair_triangles(const Mesh& mesh, std::vector<TexturedFacet>& facets, const Progress* progress);

/// Its corners in its own plane, counter-clockwise, with its longest side along x.
/// Empty if it has no area.
std::vector<Vec2> laid_flat(const Mesh& mesh, const TexturedFacet& facet);

double area_of(const Mesh& mesh, const TexturedFacet& facet);

struct MeanColor {
  PixelMean mean;
  bool is_uniform = true;
};

MeanColor mean_color(const TexturedFacet& facet);

inline double cross_of(const Vec2& a, const Vec2& b) { return a.x * b.y - a.y * b.x; }

/// The shares of a triangle's corners in a point.
inline Vec3 shares_in(const std::array<Vec2, 3>& corners, const Vec2& point) {
  const auto& [a, b, c] = corners;
  return Vec3(cross_of(b - point, c - point), cross_of(c - point, a - point),
              cross_of(a - point, b - point)) /
         cross_of(b - a, c - a);
}

/// Three of a convex outline's corners that are far apart.
template <class Item>
std::array<Item, 3> frame_of(const std::vector<Item>& corners) {
  return {corners[0], corners[corners.size() / 3], corners[2 * corners.size() / 3]};
}

inline Vec2 mixed(const std::array<Vec2, 3>& corners, const Vec3& shares) {
  return corners[0] * shares.x + corners[1] * shares.y + corners[2] * shares.z;
}

}  // namespace ved::ops::tracing
