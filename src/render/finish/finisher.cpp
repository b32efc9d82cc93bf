// The model is drawn over nothing, at several samples to a pixel, and is lit there. The samples are
// then brought down to pixels, outlined, and laid over the backdrop, which has the ground's shadow.

#include <algorithm>

#include "render/finish/inner_lines.hpp"
#include "render/finish/outline.hpp"
#include "render/finish/samples.hpp"
#include "render/finish/shadows.hpp"
#include "render/finish/sprite_pixels.hpp"
#include "render/studio/bloom.hpp"
#include "render/studio/studio.hpp"
#include "ved/geometry/color_space.hpp"
#include "ved/render/finish.hpp"
#include "ved/render/parallel.hpp"
#include "ved/render/shading.hpp"

namespace ved {

struct Finisher::Caches {
  std::vector<SpotSize> spots;
  Frame frame;
  render::FacetMap map;

  /// What the facets and the occluders are of.
  Objects objects;
  std::vector<bool> glowing_colors;
  std::optional<render::Facets> facets;
  std::optional<render::Occluders> occluders;

  const render::Facets& facets_of(const Scene& scene, const Progress* progress) {
    std::vector<bool> glowing;
    for (const Ramp& ramp : scene.palette.ramps) glowing.push_back(ramp.glows);
    if (facets && objects == scene.objects && glowing == glowing_colors) return *facets;
    occluders.reset();
    objects = scene.objects;
    glowing_colors = std::move(glowing);
    return facets.emplace(scene, progress);
  }
};

namespace {

constexpr int ground_shadow_alpha = 88;

/// The normal of what has none, such as an outline.
constexpr Pixel facing_normal = to_pixel({128, 128, 255});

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

Image image_of_size(Size size, Pixel color = 0) {
  return {size, std::vector<Pixel>(size.area(), color)};
}

/// A sprite's pixels are chosen among more samples than any antialiasing takes.
int samples_per_side(Size size, const ShotOptions& options, const Finish& finish) {
  if (!finish.colors.any()) return options.antialias;
  constexpr int sprite_samples_across = 512;
  return std::clamp(sprite_samples_across / std::max(size.width, size.height), 1, 16);
}

/// The steps of one shot.
class Finishing {
 public:
  Finishing(Finisher::Caches& caches, const PreparedScene& scene, const Camera& camera,
            const ShotOptions& options, const Finish& finish, Progress* progress)
      : scene_(scene.scene()),
        camera_(camera),
        options_(options),
        finish_(finish),
        side_(samples_per_side(camera.size, options, finish)),
        caches_(caches),
        samples_(caches.frame.image) {
    const bool needs_facets =
        finish.is_studio() || finish.colors.any() || finish.normals || has_inner_lines();
    RenderOptions drawing = render_options(options);
    // Lines still need the background's color, to stand out from it.
    drawing.background = to_pixel(rgb_of(drawing.background), 0);
    drawing.keep_polygons = finish.shadows || needs_facets;
    drawing.line_width = side_;
    draw(scene, render::sampling_camera(camera, side_), drawing, caches.frame);
    if (!needs_facets) return;
    facets_ = &caches.facets_of(scene_, progress);
    facets_->map(scene_, caches.frame, caches.map);
  }

  /// Each of the two ways of lighting returns the backdrop.
  Image light_flat(const Ground& ground) {
    const Pixel background = render_options(options_).background;
    Image backdrop = image_of_size(camera_.size, background);
    if (!finish_.shadows) return backdrop;
    const render::Shadows shadows(scene_, caches_.frame.camera);
    shadows.cast_on_model(caches_.frame);
    const std::vector<std::uint16_t> counts = shadows.on_ground(ground.y, side_);
    for_pixels_of(backdrop.size, [&](int x, int y) {
      double shade = 1.0 * counts[y * backdrop.size.width + x] / (side_ * side_);
      if (finish_.colors.any()) shade = std::round(shade);
      const auto alpha = static_cast<std::uint8_t>(std::lround(shade * ground_shadow_alpha));
      backdrop.at(x, y) = is_stippled(ground)
                              ? stipple(shade >= 0.5, x, y)
                              : laid_over(to_pixel(render::ground_shadow_color, alpha), background);
    });
    return backdrop;
  }

  Image light_in_studio(const Ground& ground, Quality quality, Progress* progress) {
    if (!caches_.occluders) caches_.occluders.emplace(scene_, *facets_, progress);
    StudioLook look = look_of(scene_, finish_);
    if (!finish_.gradient && options_.background) look.top = look.bottom = *options_.background;
    const bool is_sprite = finish_.colors.any();
    if (is_sprite) look.top = look.bottom;
    // Without a background there is nothing to fade into.
    if (is_sprite || !options_.background) look.haze = 0;
    const Vec3 sun = options_.light ? *options_.light * camera_.rotation : look.toward_sun();
    Image backdrop = render::light_in_studio(
        {scene_.palette, *facets_, *caches_.occluders, caches_.map, camera_, look, sun,
         shades_ground(scene_, options_, finish_) ? std::optional(ground.y) : std::nullopt,
         !options_.background || is_sprite, quality},
        samples_, progress);
    if (!is_sprite && !is_stippled(ground)) return backdrop;
    const Pixel background = options_.background ? to_pixel(look.bottom) : 0;
    const Pixel shadow =
        laid_over(to_pixel(render::ground_shadow_color, ground_shadow_alpha), background);
    for_pixels_of(backdrop.size, [&](int x, int y) {
      const bool is_dark = 2 * alpha_of(backdrop.at(x, y)) >= ground_shadow_alpha;
      backdrop.at(x, y) = is_stippled(ground) ? stipple(is_dark, x, y)
                          : is_dark           ? shadow
                                              : background;
    });
    return backdrop;
  }

  FinishedShot blend_samples() {
    if (finish_.outline && has_inner_lines()) {
      const std::vector<char> lines =
          render::inner_lines(*facets_, caches_.map, caches_.frame.camera, finish_.outlined,
                              finish_.outline_width * side_);
      for (std::size_t i = 0; i < lines.size(); ++i) {
        if (lines[i] != 0) samples_.pixels[i] = to_pixel(*finish_.outline);
      }
    }
    FinishedShot shot{outlined_mean(samples_, finish_.outline)};
    if (!finish_.normals) return shot;
    for (std::size_t i = 0; i < samples_.pixels.size(); ++i)
      samples_.pixels[i] = normal_pixel(caches_.map.ids[i]);
    shot.normals = outlined_mean(
        samples_, finish_.outline ? std::optional(rgb_of(facing_normal)) : std::nullopt);
    return shot;
  }

  FinishedShot choose_samples() const {
    const Size size = camera_.size;
    FinishedShot shot{.image = image_of_size(size),
                      .entries = std::vector<ColorIndex>(size.area(), -1),
                      .spots = caches_.spots};
    if (finish_.normals) shot.normals = shot.image;
    render::FacetMap shown{size};
    for (const std::uint32_t place :
         render::sprite_samples(*facets_, caches_.map, samples_, side_, shot.spots)) {
      const std::size_t i = shown.ids.size();
      const render::FacetId id = shown.ids.emplace_back(caches_.map.ids[place]);
      if (id == render::no_facet) continue;
      shot.image.pixels[i] = samples_.pixels[place];
      shot.entries[i] = (*facets_)[id].color;
      if (finish_.normals) shot.normals.pixels[i] = normal_pixel(id);
    }
    if (!finish_.outline) return shot;
    if (has_inner_lines()) {
      const std::vector<char> lines =
          render::inner_lines(*facets_, shown, camera_, finish_.outlined, finish_.outline_width);
      for (std::size_t i = 0; i < lines.size(); ++i) {
        if (lines[i] == 0) continue;
        shot.image.pixels[i] = to_pixel(*finish_.outline);
        shot.entries[i] = -1;
      }
    }
    render::add_outline(shot.image, *finish_.outline, finish_.outline_width);
    if (finish_.normals)
      render::add_outline(shot.normals, rgb_of(facing_normal), finish_.outline_width);
    return shot;
  }

  /// The halo around what glows, and the fade that the light's maximum asks for.
  void add_lens_effects(Image& image) const {
    if (!finish_.colors.any() && caches_.occluders && !caches_.occluders->glowing.empty())
      render::add_bloom(image, caches_.map, *facets_, scene_.palette);
    if (scene_.light.maximum == 1) return;
    for_pixels_of(image.size, [&](int x, int y) {
      Pixel& pixel = image.at(x, y);
      pixel = to_pixel(render::blend({}, rgb_of(pixel), scene_.light.maximum), alpha_of(pixel));
    });
  }

 private:
  bool has_inner_lines() const {
    return finish_.outline && finish_.outlined != Outlined::silhouette;
  }
  bool is_stippled(const Ground& ground) const {
    return (ground.stippled || finish_.colors.any()) && !options_.background;
  }
  static Pixel stipple(bool is_dark, int x, int y) {
    return is_dark && (x + y) % 2 == 0 ? to_pixel(render::ground_shadow_color) : 0;
  }

  Pixel normal_pixel(render::FacetId id) const {
    if (id == render::no_facet) return 0;
    const render::Facet& facet = (*facets_)[id];
    if (!facet.is_face()) return facing_normal;
    // The nudge keeps rounding from turning a zero into 127.
    return to_pixel(to_rgb((camera_.rotation * facet.normal + 1.000001) / 2.0));
  }

  Image outlined_mean(Image& samples, std::optional<Rgb> outline) const {
    const bool crisp = finish_.outline_width == 1;
    if (outline && !crisp) render::add_outline(samples, *outline, finish_.outline_width * side_);
    Image image = image_of_size(camera_.size);
    for_pixels_of(image.size, [&](int x, int y) {
      image.at(x, y) = render::mean_of_samples(samples, x * side_, y * side_, side_);
    });
    if (outline && crisp) render::add_outline(image, *outline, 1);
    return image;
  }

  const Scene& scene_;
  const Camera& camera_;
  const ShotOptions& options_;
  const Finish& finish_;
  int side_;
  Finisher::Caches& caches_;
  Image& samples_;
  const render::Facets* facets_ = nullptr;
};

}  // namespace

Finisher::Finisher() : caches_(std::make_unique<Caches>()) {}
Finisher::Finisher(Finisher&& other) noexcept = default;
Finisher& Finisher::operator=(Finisher&& other) noexcept = default;
Finisher::~Finisher() = default;

void Finisher::keep_to_spots(std::vector<SpotSize> spots) { caches_->spots = std::move(spots); }

FinishedShot Finisher::take(const PreparedScene& scene, const Camera& camera,
                            const ShotOptions& options, const Finish& finish, const Ground& ground,
                            Progress* progress) {
  ShotOptions actual = options;
  actual.size = camera.size;
  validate(actual);
  validate(finish, actual);
  FinishedShot shot;
  render::with_threads(options.threads, [&] {
    Finishing steps(*caches_, scene, camera, options, finish, progress);
    const Image backdrop = finish.is_studio() ? steps.light_in_studio(ground, quality_, progress)
                                              : steps.light_flat(ground);
    shot = finish.colors.any() ? steps.choose_samples() : steps.blend_samples();
    for_pixels_of(backdrop.size, [&](int x, int y) {
      Pixel& pixel = shot.image.at(x, y);
      if (alpha_of(pixel) < 255) pixel = laid_over(pixel, backdrop.at(x, y));
    });
    if (finish.is_studio()) steps.add_lens_effects(shot.image);
  });
  return shot;
}

}  // namespace ved
