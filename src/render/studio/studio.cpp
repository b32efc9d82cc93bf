// The fast renderer has found the facet that each sample shows. Each facet in a pixel gets one
// color. Its own normal decides how much light could reach it, which keeps faces flat and their
// edges crisp, and the probes tell what share of that light does.

#include "render/studio/studio.hpp"

#include <algorithm>

#include "render/finish/samples.hpp"
#include "render/studio/light_probes.hpp"
#include "ved/render/parallel.hpp"
#include "ved/render/pixel_box.hpp"
#include "ved/render/shading.hpp"

namespace ved::render {
namespace {

/// The samples of one pixel that show one facet.
struct PixelFragment {
  FacetId facet = no_facet;
  int count = 0;
  glm::ivec2 sum{0};
};

class StudioPainter {
 public:
  StudioPainter(const StudioJob& job, Progress* progress)
      : job_(job),
        side_(job.map.size.width / job.camera.size.width),
        shorter_side_(std::min(job.camera.size.width, job.camera.size.height)),
        sight_(job.camera),
        floor_{.normal = {0, 1, 0}, .height = job.floor.value_or(0)},
        daylight_(job.look, job.toward_sun),
        illumination_(job.occluders, job.facets, job.palette, daylight_, job.look.softness,
                      job.floor, 0.25F * static_cast<float>(shorter_side_)),
        haze_begins_(job.camera.distance - job.camera.to_view(job.occluders.center).z -
                     job.occluders.radius),
        probes_(
            illumination_, daylight_.toward_sun, job.camera.size, probe_spacing(), job.quality,
            [this](const Vec2& pixel) { return shown_at(pixel); }, progress) {
    if (job.camera.projection == Projection::perspective)
      haze_begins_ = std::max(haze_begins_, 0.0);
  }

  void paint_row(int y, Image& samples, Image& backdrop) const {
    const Rgb sky = blend(job_.look.top, job_.look.bottom, (y + 0.5) / backdrop.size.height);
    std::vector<PixelFragment> fragments;
    for (int x = 0; x < backdrop.size.width; ++x) {
      const PixelBox box{x * side_, y * side_, (x + 1) * side_, (y + 1) * side_};
      find_fragments(box, fragments);
      backdrop.at(x, y) = to_pixel(sky, job_.is_transparent ? 0 : 255);
      for (const auto& [id, count, sum] : fragments) {
        const Vec2 pixel = (Vec2(sum) / (1.0 * count) + 0.5) / (1.0 * side_);
        const float coverage = static_cast<float>(count) / static_cast<float>(side_ * side_);
        if (id == no_facet) {
          shade_floor(pixel, coverage, backdrop.at(x, y));
        } else if (job_.facets[id].is_face()) {
          fill(samples, box, id, to_pixel(face_color(job_.facets[id], pixel, coverage, sky)));
        }
      }
    }
  }

 private:
  int probe_spacing() const {
    const int fine = shorter_side_ < 200 ? 1 : std::max(2, shorter_side_ / 500);
    return job_.quality == Quality::fine ? fine : 3 * fine;
  }

  SurfacePoint point_on(const Facet& facet, const Vec2& pixel, double depth) const {
    constexpr double float_rounding = 2e-6;
    const Vec3 direction = sight_.direction(pixel);
    const double width = std::abs(sight_.pixel_width(depth));
    const double lift = width / 16 + facet.roughness + float_rounding * job_.occluders.radius;
    // Toward the eye too, as in a crease the point may lie just behind the neighboring face.
    const Vec3 point = sight_.origin(pixel) + direction * depth + (facet.normal - direction) * lift;
    // Edge on, a plane may be met far beyond what a float holds.
    constexpr double farthest = 1e4;
    const double radius = job_.occluders.radius;
    return {glm::clamp((point - job_.occluders.center) / radius, -farthest, farthest), facet.normal,
            static_cast<float>(std::clamp(width / radius, 1e-9, farthest))};
  }

  std::optional<SurfacePoint> on_floor(const Vec2& pixel) const {
    constexpr float farthest_shadow = 60;
    if (!job_.floor || sight_.direction(pixel).y > -1e-6) return std::nullopt;
    const double depth = sight_.depth_of(floor_, pixel);
    if (job_.camera.projection == Projection::perspective && depth <= 0) return std::nullopt;
    const SurfacePoint point = point_on(floor_, pixel, depth);
    if (glm::length(point.at) > farthest_shadow) return std::nullopt;
    return point;
  }

  std::optional<SurfacePoint> shown_at(const Vec2& place) const {
    const glm::ivec2 sample = glm::min(glm::ivec2(place * (1.0 * side_)),
                                       glm::ivec2(job_.map.size.width, job_.map.size.height) - 1);
    const Vec2 pixel = (Vec2(sample) + 0.5) / (1.0 * side_);
    const FacetId id = job_.map.at(sample.x, sample.y);
    if (id == no_facet) return on_floor(pixel);
    const Facet& facet = job_.facets[id];
    if (!facet.is_face() || job_.palette[facet.color].glows) return std::nullopt;
    return point_on(facet, pixel, sight_.depth_of(facet, pixel));
  }

  void find_fragments(const PixelBox& box, std::vector<PixelFragment>& fragments) const {
    fragments.assign(1, {job_.map.at(box.left, box.top)});
    PixelFragment* last = fragments.data();
    for (int y = box.top; y < box.bottom; ++y) {
      for (int x = box.left; x < box.right; ++x) {
        if (const FacetId id = job_.map.at(x, y); id != last->facet) {
          const auto known = std::ranges::find(fragments, id, &PixelFragment::facet);
          last = known == fragments.end() ? &fragments.emplace_back(PixelFragment{id}) : &*known;
        }
        ++last->count;
        last->sum += glm::ivec2(x, y);
      }
    }
  }

  void fill(Image& samples, const PixelBox& box, FacetId id, Pixel color) const {
    for (int y = box.top; y < box.bottom; ++y) {
      for (int x = box.left; x < box.right; ++x) {
        if (job_.map.at(x, y) == id) samples.at(x, y) = color;
      }
    }
  }

  Float3 light_from(Rgb color, const SurfacePoint& point, const LightProbes::Shares& shares) const {
    return reflected(color, daylight_.direct(point.normal) * shares.sun,
                     (daylight_.ambient(point.normal) + least_ambient) * shares.ambient);
  }

  Rgb face_color(const Facet& facet, const Vec2& pixel, float coverage, Rgb sky) const {
    const Ramp& ramp = job_.palette[facet.color];
    if (ramp.glows) return ramp.color;
    const double depth = sight_.depth_of(facet, pixel);
    const SurfacePoint point = point_on(facet, pixel, depth);
    const Rgb lit = displayed(light_from(ramp.color, point, probes_.at(point, pixel, coverage)));
    const double far = std::clamp((depth - haze_begins_) / (2 * job_.occluders.radius), 0.0, 1.0);
    const auto haze = static_cast<int>(256 * job_.look.haze * far * far);
    const auto hazed = [&](int own, int behind) {
      return static_cast<std::uint8_t>((own * (256 - haze) + behind * haze + 128) / 256);
    };
    return {hazed(lit.r, sky.r), hazed(lit.g, sky.g), hazed(lit.b, sky.b)};
  }

  /// The floor has the background's color wherever nothing changes the light on it.
  void shade_floor(const Vec2& pixel, float coverage, Pixel& backdrop) const {
    constexpr float strength = 0.8F;
    constexpr Rgb white{255, 255, 255};
    const std::optional<SurfacePoint> point = on_floor(pixel);
    if (!point) return;
    const Float3 share = light_from(white, *point, probes_.at(*point, pixel, coverage)) /
                         light_from(white, *point, {.sun = 1});
    const Float3 factor = glm::mix(Float3(1), share, strength);
    if (job_.is_transparent) {
      const float kept = std::sqrt(std::clamp((factor.x + factor.y + factor.z) / 3, 0.0F, 1.0F));
      const auto alpha = static_cast<std::uint8_t>(255 * (1 - kept));
      backdrop = alpha > 0 ? to_pixel(ground_shadow_color, alpha) : 0;
    } else if (glm::length(factor - 1.0F) > 1e-3F) {
      backdrop = to_pixel(displayed_exactly(linear_light(rgb_of(backdrop)) * factor));
    }
  }

  const StudioJob& job_;
  int side_;
  int shorter_side_;
  SightLines sight_;
  Facet floor_;
  Daylight daylight_;
  Illumination illumination_;
  double haze_begins_;  ///< At this depth.
  LightProbes probes_;  ///< Last, since making them uses all the rest.
};

}  // namespace

Image light_in_studio(const StudioJob& job, Image& samples, Progress* progress) {
  const StudioPainter painter(job, Phase(progress, 0, 0.7));
  Image backdrop{job.camera.size, std::vector<Pixel>(job.camera.size.area())};
  for_tasks(backdrop.size.height, [&](std::size_t y, std::size_t /*worker*/) {
    report(progress, 0.7 + 0.3 * y / backdrop.size.height);
    painter.paint_row(static_cast<int>(y), samples, backdrop);
  });
  return backdrop;
}

}  // namespace ved::render
