#pragma once

#include "render/finish/facets.hpp"
#include "render/studio/ray_tree.hpp"

namespace ved::render {

/// The shown faces of a baked scene, for rays. They are moved and scaled into *unit space*, where
/// they fill a ball of radius 1, so that a model's size and place do not matter.
struct Occluders {
  Occluders(const Scene& scene, const Facets& facets, const Progress* progress);

  Float3 to_unit_space(const Vec3& point) const { return Float3((point - center) / radius); }

  Vec3 center{0};
  double radius = 1;
  RayTree tree;                      ///< Its triangles have the numbers of their facets.
  std::vector<RayTriangle> glowing;  ///< Those whose color glows.
};

}  // namespace ved::render
