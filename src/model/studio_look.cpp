#include "ved/model/studio_look.hpp"

#include "ved/base/error.hpp"

namespace ved {

Vec3 StudioLook::toward_sun() const {
  const Vec2 around = cos_sin(azimuth);
  const Vec2 up = cos_sin(elevation);
  return {around.y * up.x, up.y, around.x * up.x};
}

void validate(const StudioLook& look) {
  const auto require = [](std::string_view name, double value, double min, double max) {
    if (!(value >= min && value <= max))
      fail("the look's {} must be from {} to {}, not {}", name, min, max, value);
  };
  require("azimuth", look.azimuth, -360, 360);
  require("elevation", look.elevation, 0, 90);
  require("softness", look.softness, 0, max_sun_softness);
  require("haze", look.haze, 0, 1);
}

StudioLook in_mood(const StudioLook& look, Mood mood) {
  constexpr auto hex = Rgb::from_hex;
  constexpr std::array<StudioLook, mood_names.size()> moods{StudioLook{},
                                                            StudioLook{.elevation = 20,
                                                                       .softness = 4,
                                                                       .sun = hex(0xffb670),
                                                                       .sky = hex(0x9890c8),
                                                                       .top = hex(0x5c5c9c),
                                                                       .bottom = hex(0xf8b890),
                                                                       .haze = 0.3},
                                                            StudioLook{.elevation = 50,
                                                                       .softness = 3,
                                                                       .sun = hex(0x647cb4),
                                                                       .sky = hex(0x44508c),
                                                                       .top = hex(0x10142c),
                                                                       .bottom = hex(0x303c68),
                                                                       .haze = 0.3},
                                                            StudioLook{.elevation = 62,
                                                                       .softness = 24,
                                                                       .sun = hex(0xb4b0a8),
                                                                       .sky = hex(0xdce0e8),
                                                                       .top = hex(0xd4d8e0),
                                                                       .bottom = hex(0xf4f4f4),
                                                                       .haze = 0.15}};
  StudioLook result = moods[static_cast<std::size_t>(mood)];
  result.azimuth = look.azimuth;
  result.floor = look.floor;
  return result;
}

}  // namespace ved
