#pragma once

#include <vector>

#include "ved/render/renderer.hpp"

namespace ved::render {

/// A frame's light and colors, in the form that the fillers need.
struct Shading {
  Shading(const Scene& scene, const RenderOptions& options);

  /// For a unit normal in view space that leans toward the eye.
  Pixel shade(std::size_t ramp, const Vec3& normal, bool front) const;

  Light light;
  Vec3 beam;  ///< The light's.
  bool back_faces = false;
  std::size_t ramp_count = 0;
  /// The ends of each ramp, and then of each one dimmed for back faces.
  std::vector<Pixel> lit, shadow;
  /// Each ramp's color for dots and lines, which stands out from the background.
  std::vector<Rgb> strokes;
  Rgb loose_dot;
};

/// From how a color looks in the studio's shade, to how it looks facing the sun.
Ramp studio_ramp(const Ramp& ramp, const StudioLook& look);

/// From 0 to 255.
constexpr int luminance(Rgb color) { return (77 * color.r + 150 * color.g + 29 * color.b) / 256; }

inline Rgb blend(Rgb from, Rgb to, double share) { return Ramp{to, from}.shade(share); }

}  // namespace ved::render
