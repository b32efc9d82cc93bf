// The model is drawn over nothing, darkened where it is in shadow, outlined, and then laid over the
// ground's shadow and the background.

#include "ved/render/finish.hpp"

#include <algorithm>

#include "render/finish/outline.hpp"
#include "render/finish/samples.hpp"
#include "render/finish/shadows.hpp"
#include "ved/base/error.hpp"
#include "ved/base/text.hpp"
#include "ved/render/parallel.hpp"

namespace ved {
namespace {

constexpr Rgb ground_shadow_color = Rgb::from_hex(0x0c0a1c);
constexpr int ground_shadow_alpha = 88;

Pixel laid_over(Pixel top, Pixel under) {
  if (alpha_of(top) == 0) return under;
  const std::uint32_t top_share = alpha_of(top) * 255;
  const std::uint32_t under_share = alpha_of(under) * (255 - alpha_of(top));
  const std::uint32_t whole = top_share + under_share;
  Pixel mix = (whole + 127) / 255 << 24;
  for (const int shift : {0, 8, 16}) {
    const std::uint32_t sum =
        (top >> shift & 255) * top_share + (under >> shift & 255) * under_share;
    mix |= (sum + whole / 2) / whole << shift;
  }
  return mix;
}

/// Calls `visit(x, y)` for each pixel, on the threads.
template <class Visit>
void for_pixels_of(Size size, const Visit& visit) {
  render::for_ranges(size.height, 8, [&](std::size_t first, std::size_t end) {
    for (int y = static_cast<int>(first); y < static_cast<int>(end); ++y) {
      for (int x = 0; x < size.width; ++x) visit(x, y);
    }
  });
}

/// The model alone, over nothing.
Image finished_model(const PreparedScene& scene, const Camera& camera, const ShotOptions& options,
                     const Finish& finish, const std::optional<render::Shadows>& shadows) {
  const int side = options.antialias;
  RenderOptions drawing = render_options(options);
  // Lines still need the background's color, to stand out from it.
  drawing.background = to_pixel(rgb_of(drawing.background), 0);
  drawing.keep_polygons = finish.shadows;
  drawing.line_width = side;
  Frame frame;
  draw(scene, render::sampling_camera(camera, side), drawing, frame);
  if (shadows) shadows->cast_on_model(frame);

  const bool crisp = finish.outline_width == 1;
  if (finish.outline && !crisp)
    render::add_outline(frame.image, *finish.outline, finish.outline_width * side);
  Image image{camera.size, std::vector<Pixel>(camera.size.area())};
  for_pixels_of(image.size, [&](int x, int y) {
    image.at(x, y) = render::mean_of_samples(frame.image, x * side, y * side, side);
  });
  if (finish.outline && crisp) render::add_outline(image, *finish.outline, 1);
  return image;
}

/// The share of a pixel's samples that see the shadow on the ground.
double ground_shade(const render::Shadows& shadows, double ground, int x, int y, int side) {
  int shaded = 0;
  for (int i = 0; i < side * side; ++i)
    shaded += static_cast<int>(shadows.on_ground(x * side + i % side, y * side + i / side, ground));
  return 1.0 * shaded / (side * side);
}

}  // namespace

void validate(const Finish& finish, const ShotOptions& options) {
  if (!finish.any()) return;
  if (options.mode != DrawMode::solid) fail("shadows and outlines need the mode 'solid'");
  if (options.size.area() * options.antialias * options.antialias > max_finished_samples) {
    fail(
        "with shadows or an outline, a picture is limited to {} samples; make it smaller, or "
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

Image take_finished_shot(const PreparedScene& scene, const Camera& camera,
                         const ShotOptions& options, const Finish& finish, const Ground& ground) {
  ShotOptions actual = options;
  actual.size = camera.size;
  validate(actual);
  validate(finish, actual);
  const int side = options.antialias;
  std::optional<render::Shadows> shadows;
  if (finish.shadows) shadows.emplace(scene.scene(), render::sampling_camera(camera, side));

  const Pixel background = render_options(options).background;
  const auto behind_model = [&](int x, int y) -> Pixel {
    if (!shadows) return background;
    const double shade = ground_shade(*shadows, ground.y, x, y, side);
    if (ground.stippled && !options.background)
      return shade >= 0.5 && (x + y) % 2 == 0 ? to_pixel(ground_shadow_color) : 0;
    const auto alpha = static_cast<std::uint8_t>(std::lround(shade * ground_shadow_alpha));
    return laid_over(to_pixel(ground_shadow_color, alpha), background);
  };
  Image image;
  render::with_threads(options.threads, [&] {
    image = finished_model(scene, camera, options, finish, shadows);
    for_pixels_of(image.size, [&](int x, int y) {
      Pixel& pixel = image.at(x, y);
      if (alpha_of(pixel) < 255) pixel = laid_over(pixel, behind_model(x, y));
    });
  });
  return image;
}

}  // namespace ved
