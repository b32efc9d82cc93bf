#pragma once

#include <array>
#include <string_view>

#include "ved/base/rgb.hpp"
#include "ved/geometry/math.hpp"

namespace ved {

/// The light and the backdrop of a studio picture. Its defaults are the mood `day`.
struct StudioLook {
  double azimuth = -48;   ///< Of the sun, in degrees from the front (+z) toward the right (+x).
  double elevation = 46;  ///< Of the sun, in degrees above the horizon.
  double softness = 5;    ///< The sun's radius in degrees. A larger sun blurs shadows more.
  Rgb sun = Rgb::from_hex(0xfff0d2);
  Rgb sky = Rgb::from_hex(0xaabee4);  ///< The light that comes from all around.
  Rgb top = Rgb::from_hex(0x9cc4ec);  ///< The ends of the background's gradient.
  Rgb bottom = Rgb::from_hex(0xf4ece0);
  double haze = 0.2;  ///< How far the back of the scene fades into the background, from 0 to 1.
  bool floor = true;  ///< Whether the model stands on an unseen floor, which catches its shadow.

  /// In the scene's axes, at length 1.
  Vec3 toward_sun() const;
  bool operator==(const StudioLook&) const = default;
};

inline constexpr double max_sun_softness = 45;

/// Throws an Error that names the number which is out of range.
void validate(const StudioLook& look);

enum class Mood { day, dusk, night, overcast };
inline constexpr std::array<std::string_view, 4> mood_names{"day", "dusk", "night", "overcast"};

/// The look in that mood. The sun keeps its side, and the floor stays as it is.
StudioLook in_mood(const StudioLook& look, Mood mood);

}  // namespace ved
