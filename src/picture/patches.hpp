#pragma once

#include <vector>

#include "picture/stacking.hpp"
#include "ved/geometry/polygon.hpp"
#include "ved/render/shading.hpp"

namespace ved {

/// Takes polygons from the scene into a picture's space, culled, clipped and colored as the
/// renderer would. The origin is the picture's center.
class PatchMaker {
 public:
  PatchMaker(const Scene& scene, const Camera& camera, const RenderOptions& options)
      : camera_(camera), paints_(scene, options) {}

  /// A face's patches, or a thin one for a line or point. `ramp` is its palette entry.
  void add_polygon(const Outline& outline, std::size_t ramp, std::vector<Patch>& patches) const;

  bool faces_eye(const Outline& outline) const;

  /// What is in sight of a convex outline, a line or a point.
  PictureOutline in_sight(PictureOutline corners) const;

  const render::Shading& paints() const { return paints_; }

 private:
  Vec3 project(const Vec3& point) const;
  void add_flat_face(const Outline& outline, std::size_t ramp, std::vector<Patch>& patches) const;

  Camera camera_;
  render::Shading paints_;
};

}  // namespace ved
