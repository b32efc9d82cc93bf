#include "render/studio/illumination.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ved::render {
namespace {

constexpr int most_rays = 32;
constexpr int spiral_length = most_rays * ray_patterns;

/// Ray `ray` of `rays` in a pattern, as a point of the unit disk. All patterns together make a
/// sunflower's spiral, and each covers the disk evenly by itself.
glm::vec2 disk_point(int pattern, int ray, int rays) {
  static const std::array<glm::vec2, spiral_length> turns = [] {
    std::array<glm::vec2, spiral_length> all{};
    constexpr double golden_angle = 180 * (3 - 2.23606797749979);
    for (int i = 0; i < spiral_length; ++i) {
      const int own_ray = i / ray_patterns;
      all[i] = cos_sin(own_ray * golden_angle + i % ray_patterns * 7 * 360.0 / ray_patterns);
    }
    return all;
  }();
  const int place = ray * ray_patterns + pattern;
  return turns[place] * std::sqrt((place + 0.5F) / static_cast<float>(rays * ray_patterns));
}

/// Two unit vectors across a unit normal (Duff and others, "Building an Orthonormal Basis,
/// Revisited").
std::pair<Float3, Float3> tangents_of(const Float3& normal) {
  const float sign = normal.z < -1e-3F ? -1 : 1;
  const float a = -1 / (sign + normal.z);
  const float b = normal.x * normal.y * a;
  return {{1 + sign * normal.x * normal.x * a, sign * b, -sign * normal.x},
          {b, sign + normal.y * normal.y * a, -normal.y}};
}

float fraction_of(float value) { return value - static_cast<float>(static_cast<int>(value)); }

}  // namespace

Illumination::Illumination(const Occluders& occluders, const Facets& facets, const Palette& palette,
                           const Daylight& light, double softness, std::optional<double> floor,
                           float reach_in_pixels)
    : tree_(occluders.tree), facets_(facets), daylight_(light), reach_in_pixels_(reach_in_pixels) {
  for (const Ramp& ramp : palette.ramps) colors_.push_back(linear_light(ramp.color));
  if (floor) floor_ = occluders.to_unit_space({0, *floor, 0}).y;
  const Vec2 edge = cos_sin(softness);
  std::tie(sun_across_, sun_up_) = tangents_of(light.toward_sun);
  sun_across_ *= static_cast<float>(edge.y / edge.x);
  sun_up_ *= static_cast<float>(edge.y / edge.x);

  double area = 0;
  for (const auto& [corners, facet] : occluders.glowing) {
    const Float3 first = corners[1] - corners[0];
    const Float3 second = corners[2] - corners[0];
    area += glm::length(glm::cross(first, second)) / 2;
    lamps_.push_back({corners[0], first, second, facets[facet].normal, colors_[facets[facet].color],
                      static_cast<float>(area)});
  }
}

float Illumination::sun_share(const SurfacePoint& point, int pattern, int rays, bool stray) const {
  constexpr float endless = 1e6F;
  const auto [across, up] = tangents_of(point.normal);
  int clear = 0;
  for (int ray = 0; ray < rays; ++ray) {
    const glm::vec2 on_disk = disk_point(pattern, ray, rays);
    Float3 way = daylight_.toward_sun + sun_across_ * on_disk.x + sun_up_ * on_disk.y;
    // A face does not shade itself from the part of the sun that has set for it.
    way += point.normal * std::max(0.0F, 1e-3F - glm::dot(way, point.normal));
    const glm::vec2 aside =
        stray ? disk_point(ray % ray_patterns, rays - 1 - ray, rays) * (0.5F * point.pixel)
              : glm::vec2(0);
    clear += tree_.is_blocked(point.at + across * aside.x + up * aside.y, way, endless) ? 0 : 1;
  }
  return static_cast<float>(clear) / static_cast<float>(rays);
}

// Rays are spread by the cosine, so the share of them that is stopped is the share of the light.
// What stops a ray gives some light back, in its own color. That is guessed without more rays.
Float3 Illumination::ambient_share(const SurfacePoint& point, int pattern, int rays) const {
  constexpr float longest_reach = 0.6F;
  constexpr float floor_share = 0.55F;
  const float reach = std::min(longest_reach, point.pixel * reach_in_pixels_);
  const Float3 open = daylight_.ambient(point.normal) + least_ambient;
  const auto [across, up] = tangents_of(point.normal);
  Float3 sum(0);
  for (int ray = 0; ray < rays; ++ray) {
    const glm::vec2 on_disk = disk_point(pattern, ray, rays);
    const Float3 way = across * on_disk.x + up * on_disk.y +
                       point.normal * std::sqrt(std::max(0.0F, 1 - glm::dot(on_disk, on_disk)));
    float distance = reach;
    Float3 share(floor_share);
    if (floor_ && way.y < 0) distance = std::clamp((*floor_ - point.at.y) / way.y, 0.0F, reach);
    if (const auto hit = tree_.first_hit(point.at, way, distance)) {
      const Facet& facet = facets_[hit->number];
      const Float3 normal(facet.normal);
      distance = hit->distance;
      const Float3 lit = daylight_.ambient(normal) * 0.4F + daylight_.direct(normal) * 0.3F;
      share = glm::dot(normal, way) < 0 ? colors_[facet.color] * lit / open : Float3(0);
    }
    const float far = distance / reach;
    sum += glm::mix(share, Float3(1), far * far);
  }
  return sum / static_cast<float>(rays) + lamplight(point, pattern) / open;
}

// Points all over the lamps are weighed as if nothing were in the way. One ray then tells, for each
// group of them, whether its light arrives. It goes to a point that is chosen by those weights.
Float3 Illumination::lamplight(const SurfacePoint& point, int pattern) const {
  if (lamps_.empty() || !(lamps_.back().area_so_far > 0)) return Float3(0);
  constexpr int groups = 2;
  constexpr int group_size = 8;
  constexpr float strength = 60;
  constexpr float faintest = 5e-4F;
  const float area = lamps_.back().area_so_far / (groups * group_size);
  Float3 sum(0);
  for (int group = 0; group < groups; ++group) {
    std::array<Float3, group_size> ways{};
    std::array<float, group_size> weights_so_far{};
    Float3 light(0);
    float weight = 0;
    for (int i = 0; i < group_size; ++i) {
      const auto number = static_cast<float>((group * group_size + i) * ray_patterns + pattern);
      const auto found = std::ranges::lower_bound(lamps_, (number + 0.5F) / ray_patterns * area, {},
                                                  &Lamp::area_so_far);
      const Lamp& lamp = found == lamps_.end() ? lamps_.back() : *found;
      glm::vec2 within(fraction_of(number * 0.7548777F + 0.3F),
                       fraction_of(number * 0.5698403F + 0.3F));
      if (within.x + within.y > 1) within = 1.0F - within;
      const Float3 way = ways[i] =
          lamp.corner + lamp.first_edge * within.x + lamp.second_edge * within.y - point.at;
      const float square = glm::dot(way, way) + 1e-12F;
      const float cosines = std::max(0.0F, glm::dot(way, point.normal)) *
                            std::max(0.0F, -glm::dot(way, lamp.normal)) / square;
      const float own = strength * cosines * area / (std::numbers::pi_v<float> * square + area);
      light += lamp.light * own;
      weights_so_far[i] = weight += own;
    }
    if (weight < faintest) continue;
    const float wanted =
        weight * (static_cast<float>(pattern * 5 % ray_patterns) + 0.5F) / ray_patterns;
    const auto chosen = std::ranges::lower_bound(weights_so_far, wanted) - weights_so_far.begin();
    if (!tree_.is_blocked(point.at, ways[chosen], 0.995F)) sum += light;
  }
  // However large a lamp is, it does not burn out what it lights.
  return sum / (1 + 0.7F * std::max({sum.x, sum.y, sum.z}));
}

}  // namespace ved::render
