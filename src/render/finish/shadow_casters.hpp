#pragma once

#include <array>
#include <span>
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

  /// The triangles that may shade a part of space. Without a list, any may.
  struct Suspects {
    bool is_listed = false;
    std::size_t count = 0;
    std::array<std::uint32_t, 48> numbers{};
  };
  bool shade(const Vec3& point, const Suspects& suspects) const;

  /// All points within `margin` of a flat convex figure.
  struct Patch {
    std::array<Vec3, 4> corners;
    double margin = 0;
  };
  enum class Cover { none, some, all };

  /// How much of the patch is in shadow. It says `some` when in doubt, and then narrows the
  /// suspects to those of the patch.
  Cover cover(Patch patch, Suspects& suspects) const;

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
