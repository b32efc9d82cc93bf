#pragma once

#include <vector>

#include "render/finish/shadow_casters.hpp"
#include "ved/render/renderer.hpp"

namespace ved::render {

/// The hard shadows in one camera's picture of a baked scene.
class Shadows {
 public:
  Shadows(const Scene& scene, const Camera& camera);

  /// Gives the darkest shade to what the light does not reach. The frame has kept its polygons.
  void cast_on_model(Frame& frame) const;

  /// For each square of `side` by `side` pixels, how many look down on a shadow on the level plane
  /// at `ground`.
  std::vector<std::uint16_t> on_ground(double ground, int side) const;

 private:
  class FaceReceiver;
  class GroundReceiver;

  const Scene& scene_;
  Camera camera_;
  Vec3 toward_light_;
  ShadowCasters casters_;
};

}  // namespace ved::render
