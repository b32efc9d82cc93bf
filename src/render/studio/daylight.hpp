#pragma once

#include "render/studio/ray_tree.hpp"
#include "ved/base/image.hpp"
#include "ved/model/studio_look.hpp"

namespace ved::render {

/// Amounts of red, green and blue light.
Float3 linear_light(Rgb color);

/// The way back.
Rgb displayed_exactly(const Float3& light);

/// The same, but what is too bright is eased into range.
Rgb displayed(Float3 light);

/// What a face of this color gives back of the sun's light, and of the rest.
Float3 reflected(Rgb color, const Float3& direct, const Float3& ambient);

/// Even a black sky gives this much, so that light can be told as a multiple of the sky's.
inline constexpr float least_ambient = 1e-4F;

/// The light of a look where nothing stands in its way.
struct Daylight {
  Daylight(const StudioLook& look, const Vec3& toward_sun);

  /// What falls on a face from the sun, and from all other directions.
  Float3 direct(const Float3& normal) const;
  Float3 ambient(const Float3& normal) const;

  Float3 toward_sun;
  Float3 sun, sky;
  Float3 ground;  ///< What comes back from below.
  Float3 fill;    ///< The sky is a little brighter this way, so that shaded walls differ.
};

}  // namespace ved::render
