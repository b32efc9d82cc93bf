#pragma once

#include "render/finish/shadow_casters.hpp"
#include "ved/render/renderer.hpp"

namespace ved::render {

/// The shadows in one camera's picture of a scene without live mirrors.
class Shadows {
 public:
  Shadows(const Scene& scene, const Camera& camera);

  /// Gives the darkest shade to what the light does not reach. The frame has kept its polygons.
  void cast_on_model(Frame& frame) const;

  /// Whether a pixel looks down on a shadow on the level plane at `ground`.
  bool on_ground(int x, int y, double ground) const;

 private:
  const Scene& scene_;
  Camera camera_;
  Vec3 toward_light_;
  ShadowCasters casters_;
};

}  // namespace ved::render
