#pragma once

#include <array>
#include <vector>

#include "ved/geometry/box_tree.hpp"
#include "ved/model/scene.hpp"

namespace ved::render {

/// The shown faces as the light sees them. Both sides of a face cast a shadow.
///
/// There is no shadow map, whose cells would show as steps and specks on flat faces. Each point is
/// tested against the triangles themselves, which a tree of boxes finds.
class ShadowCasters {
 public:
  /// `toward_light` has length 1. `origin` is near the model, to keep the numbers small.
  ShadowCasters(const Scene& scene, const Vec3& toward_light, const Vec3& origin);

  /// Whether a face lies between the point and the light.
  bool shade(const Vec3& point) const;

 private:
  using Triangle = std::array<Vec3, 3>;

  Vec3 seen(const Vec3& point) const { return (point - origin_) * axes_; }
  std::vector<Triangle> seen_triangles(const Scene& scene) const;

  Mat3 axes_;  ///< The third leads to the light.
  Vec3 origin_;
  std::vector<Triangle> triangles_;
  BoxTree tree_;
};

}  // namespace ved::render
