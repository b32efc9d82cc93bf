#pragma once

#include <optional>

#include "render/studio/daylight.hpp"
#include "render/studio/occluders.hpp"

namespace ved::render {

/// A point on a surface, in unit space, and lifted just off it.
struct SurfacePoint {
  Float3 at{0};
  Float3 normal{0};
  float pixel = 0;  ///< How wide a pixel is there.
};

/// Rays in one of this many *patterns* fill the gaps between those of the others. So neighboring
/// points can share the work, and their mean has no noise.
inline constexpr int ray_patterns = 16;

/// Traces the light that reaches a point.
class Illumination {
 public:
  /// `floor` is a height in the scene. Occlusion reaches about as far as `reach_in_pixels`.
  Illumination(const Occluders& occluders, const Facets& facets, const Palette& palette,
               const Daylight& light, double softness, std::optional<double> floor,
               float reach_in_pixels);

  /// The share of the sun's disk that the point sees, by up to 32 rays. Each starts within a pixel
  /// of the point if it may `stray`, which smooths the edges of hard shadows.
  float sun_share(const SurfacePoint& point, int pattern, int rays, bool stray = false) const;

  /// The light from the sky, from other faces and from glowing ones, as a multiple of the
  /// daylight's `ambient`. It takes up to 32 rays.
  Float3 ambient_share(const SurfacePoint& point, int pattern, int rays) const;

 private:
  struct Lamp {
    Float3 corner, first_edge, second_edge, normal, light;
    float area_so_far = 0;  ///< With that of all lamps before it.
  };

  Float3 lamplight(const SurfacePoint& point, int pattern) const;

  const RayTree& tree_;
  const Facets& facets_;
  Daylight daylight_;
  std::vector<Float3> colors_;
  std::vector<Lamp> lamps_;
  std::optional<float> floor_;
  float reach_in_pixels_;
  Float3 sun_across_, sun_up_;  ///< Radii of its disk.
};

}  // namespace ved::render
