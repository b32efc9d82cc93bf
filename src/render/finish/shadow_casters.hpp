#pragma once

#include <array>
#include <vector>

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
  bool shade(const Vec3& point) const { return !boxes_.empty() && covers(root(), seen(point)); }

 private:
  using Triangle = std::array<Vec3, 3>;

  /// A run of triangles with its box. Its halves have the boxes 2n + 1 and 2n + 2.
  struct Branch {
    std::size_t box;
    std::size_t first;
    std::size_t end;

    bool is_leaf() const { return end - first <= 4; }
    Branch lower() const { return {2 * box + 1, first, (first + end) / 2}; }
    Branch upper() const { return {2 * box + 2, (first + end) / 2, end}; }
  };

  Branch root() const { return {0, 0, triangles_.size()}; }
  Vec3 seen(const Vec3& point) const { return (point - origin_) * axes_; }
  void arrange(const Branch& branch);
  bool covers(const Branch& branch, const Vec3& point) const;

  Mat3 axes_;  ///< The third leads to the light.
  Vec3 origin_;
  std::vector<Triangle> triangles_;
  std::vector<Bounds> boxes_;
};

}  // namespace ved::render
