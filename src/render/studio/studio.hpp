#pragma once

#include "render/studio/occluders.hpp"
#include "ved/render/finish.hpp"

namespace ved::render {

struct StudioJob {
  const Palette& palette;
  const Facets& facets;
  const Occluders& occluders;
  const FacetMap& map;  ///< A whole number of times as fine as the camera's picture.
  Camera camera;
  StudioLook look;
  Vec3 toward_sun;              ///< In the scene's axes, in place of the look's.
  std::optional<double> floor;  ///< Its height, if it catches shadows.
  bool is_transparent = false;  ///< The background is left out, but for the shadow on the floor.
  Quality quality = Quality::fine;
};

/// Lights the faces among the samples. Returns what lies behind the model, at the camera's size.
Image light_in_studio(const StudioJob& job, Image& samples, Progress* progress);

}  // namespace ved::render
