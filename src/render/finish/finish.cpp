#include "ved/render/finish.hpp"

#include <algorithm>

#include "ved/base/error.hpp"
#include "ved/base/text.hpp"

namespace ved {

void validate(const Finish& finish, const ShotOptions& options) {
  if (!finish.any()) return;
  if (options.mode != DrawMode::solid)
    fail("shadows and outlines need the mode 'solid', as do the studio look and sprites' colors");
  if (finish.is_studio() && !options.shading) fail("the studio look needs shading");
  if (const int shades = finish.colors.shades.value_or(1); shades < 1 || shades > max_sprite_shades)
    fail("a color takes 1 to {} shades, not {}", max_sprite_shades, shades);
  if (finish.colors.palette.size() > max_sprite_colors) {
    fail("a picture can keep to a palette of at most {} colors, not {}", max_sprite_colors,
         finish.colors.palette.size());
  }
  if (options.size.area() * options.antialias * options.antialias > max_finished_samples) {
    fail(
        "with shadows, an outline or the studio look, a picture is limited to {} samples; make it "
        "smaller, or "
        "antialias less",
        with_commas(max_finished_samples));
  }
  if (!finish.outline) return;
  if (finish.outline_width < 1 || finish.outline_width > max_outline_width)
    fail("an outline is 1 to {} pixels wide, not {}", max_outline_width, finish.outline_width);
  if (2 * finish.outline_width + 3 > std::min(options.size.width, options.size.height)) {
    fail("an outline {} wide leaves no room for the model in {}x{} pixels", finish.outline_width,
         options.size.width, options.size.height);
  }
}

ShotOptions lit_for_shadows(ShotOptions options, const Light& light) {
  // Nearer to the viewer, a light hides its shadows behind the model. Lower, it draws them out.
  constexpr double cosine_of_50_degrees = 0.643;
  constexpr double sine_of_30_degrees = 0.5;
  constexpr double daylight_ambient = 0.5;
  if (options.light) return options;
  const Vec3 up = shot_camera(Scene(), options).rotation[1];
  const Vec3 own = unit_or_zero(light.direction);
  if (own.z < cosine_of_50_degrees && glm::dot(own, up) > sine_of_30_degrees) return options;

  // High over the viewer's left shoulder. It keeps to the model's up, whatever the camera's pitch.
  const Vec3 across = glm::cross(up, Vec3(0, 0, 1));
  const Vec3 right = glm::length(across) > 1e-6 ? glm::normalize(across) : Vec3(1, 0, 0);
  const Vec3 above = up.z < -1e-6 ? -up : up;
  options.light = above * 1.3 - right * 0.75 + glm::cross(right, up) * 0.6;
  options.ambient = options.ambient.value_or(std::max(light.ambient, daylight_ambient));
  return options;
}

StudioLook look_of(const Scene& scene, const Finish& finish) {
  return finish.mood ? in_mood(scene.look, *finish.mood) : scene.look;
}

bool shades_ground(const Scene& scene, const ShotOptions& options, const Finish& finish) {
  return finish.shadows || (finish.is_studio() && options.background && scene.look.floor);
}

}  // namespace ved
