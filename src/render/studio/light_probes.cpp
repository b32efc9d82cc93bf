// Light changes slowly across a face, so it is traced only at probes, a few pixels apart.
//
// Each square of 4 by 4 probes holds every pattern of rays once (interleaved sampling, after Keller
// and Heidrich). A blur of just that width, which keeps to one surface, gives each probe the rays
// of all sixteen.
//
// The sun gets one ray from each probe. Only where neighbors disagree is there a penumbra, and
// there the probes take many.

#include "render/studio/light_probes.hpp"

#include <algorithm>
#include <cmath>

#include "ved/render/parallel.hpp"

namespace ved::render {
namespace {

int pattern_at(int x, int y) {
  constexpr std::array<int, ray_patterns> spread{0, 8,  2, 10, 12, 4, 14, 6,
                                                 3, 11, 1, 9,  15, 7, 13, 5};
  return spread[y % 4 * 4 + x % 4];
}

}  // namespace

LightProbes::LightProbes(const Illumination& illumination, const Float3& toward_sun, Size size,
                         int spacing, Quality quality, const Sight& sight, Progress* progress)
    : illumination_(illumination),
      toward_sun_(toward_sun),
      spacing_(spacing),
      is_draft_(quality == Quality::draft),
      grid_{(size.width + spacing - 1) / spacing, (size.height + spacing - 1) / spacing},
      probes_(grid_.area()) {
  const int sky_rays = is_draft_ ? 3 : 8;
  for_probes(Phase(progress, 0, 0.7), [&](int x, int y) {
    const std::optional<SurfacePoint> point = sight((Vec2(x, y) + 0.5) * (1.0 * spacing));
    if (!point) return;
    Probe& own = probe(x, y);
    own.point = *point;
    own.ambient = illumination.ambient_share(*point, pattern_at(x, y), sky_rays);
    if (glm::dot(point->normal, toward_sun) > 0)
      own.sun = illumination.sun_share(*point, pattern_at(x, y), 1);
  });
  constexpr std::array<float, 5> all_patterns{0.5F, 1, 1, 1, 0.5F};
  constexpr std::array<float, 3> smoothing{1, 1.5F, 1};
  const auto always = [](const Probe& /*own*/, const Probe& /*other*/) { return true; };
  blur(&Probe::ambient, all_patterns, always, progress);
  blur(&Probe::ambient, smoothing, always, progress);

  refine_penumbra(Phase(progress, 0.7, 1));
  // Only what differs by no more than noise, so that the edge of a hard shadow stays hard.
  const auto is_close = [noise = is_draft_ ? 0.4F : 0.14F](const Probe& own, const Probe& other) {
    return !own.is_settled && other.sun >= 0 && std::abs(other.sun - own.sun) < noise;
  };
  blur(&Probe::sun, all_patterns, is_close, progress);
}

template <class Visit>
void LightProbes::for_probes(Progress* progress, const Visit& visit) {
  for_tasks(grid_.height, [&](std::size_t y, std::size_t /*worker*/) {
    report(progress, 1.0 * y / grid_.height);
    for (int x = 0; x < grid_.width; ++x) visit(x, static_cast<int>(y));
  });
}

/// The probe at that place, if it is on much the same surface as a point some steps from it.
const LightProbes::Probe* LightProbes::probe_near(glm::ivec2 place, const SurfacePoint& point,
                                                  int steps) const {
  if (place.x < 0 || place.y < 0 || place.x >= grid_.width || place.y >= grid_.height)
    return nullptr;
  const Probe& other = probes_[static_cast<std::size_t>(place.y) * grid_.width + place.x];
  const float leeway = point.pixel * (0.6F + 0.2F * static_cast<float>(spacing_ * steps));
  const bool is_alike = glm::dot(other.point.normal, point.normal) > 0.88F &&
                        std::abs(glm::dot(other.point.at - point.at, point.normal)) < leeway;
  return is_alike ? &other : nullptr;
}

template <class Value, class Mixes>
void LightProbes::blur(Value Probe::*value, std::span<const float> weights, const Mixes& mixes,
                       Progress* progress) {
  const int radius = static_cast<int>(weights.size()) / 2;
  std::vector<Value> blurred(probes_.size());
  for (const glm::ivec2 step : {glm::ivec2(1, 0), {0, 1}}) {
    for_probes(Phase(progress), [&](int x, int y) {
      const Probe& own = probe(x, y);
      Value& result = blurred[&own - probes_.data()] = own.*value;
      if (own.point.pixel == 0 || !mixes(own, own)) return;
      Value change{0};
      float total = 0;
      for (int i = -radius; i <= radius; ++i) {
        const Probe* other = probe_near(glm::ivec2(x, y) + step * i, own.point, std::abs(i));
        if (other == nullptr || !mixes(own, *other)) continue;
        change += (other->*value - result) * weights[radius + i];
        total += weights[radius + i];
      }
      if (total > 0) result += change / total;
    });
    for (std::size_t i = 0; i < probes_.size(); ++i) probes_[i].*value = blurred[i];
  }
}

void LightProbes::refine_penumbra(Progress* progress) {
  for_probes(Phase(progress), [&](int x, int y) {
    Probe& own = probe(x, y);
    if (own.sun < 0) return;
    int agreeing = 0;
    for (int row = std::max(y - 2, 0); row <= std::min(y + 2, grid_.height - 1); ++row) {
      for (int column = std::max(x - 2, 0); column <= std::min(x + 2, grid_.width - 1); ++column) {
        const float sun = probe(column, row).sun;
        if (sun == own.sun) {
          ++agreeing;
        } else if (sun >= 0 && probe_near({column, row}, own.point, 2) != nullptr) {
          own.is_settled = false;
        }
      }
    }
    constexpr int fewest_witnesses = 6;
    if (agreeing < fewest_witnesses) own.is_settled = false;
  });
  for_probes(progress, [&](int x, int y) {
    Probe& own = probe(x, y);
    if (!own.is_settled)
      own.sun = illumination_.sun_share(own.point, pattern_at(x, y), is_draft_ ? 4 : 24);
  });
}

/// For a sliver between the probes: from any that is near it in space.
Float3 LightProbes::borrowed_ambient(const SurfacePoint& point, glm::ivec2 place, int rays) const {
  const float reach = 5 * point.pixel * static_cast<float>(spacing_);
  Float3 sum(0);
  float total = 0;
  for (int y = std::max(place.y - 1, 0); y <= std::min(place.y + 2, grid_.height - 1); ++y) {
    for (int x = std::max(place.x - 1, 0); x <= std::min(place.x + 2, grid_.width - 1); ++x) {
      const Probe& other = probes_[static_cast<std::size_t>(y) * grid_.width + x];
      const float nearness = 1 - glm::distance(other.point.at, point.at) / reach;
      if (other.point.pixel == 0 || nearness <= 0) continue;
      const float likeness = 1.1F + glm::dot(other.point.normal, point.normal);
      const float weight = nearness * likeness * likeness * likeness;
      sum += other.ambient * weight;
      total += weight;
    }
  }
  return total > 0 ? sum / total : illumination_.ambient_share(point, ray_patterns / 2, rays);
}

LightProbes::Shares LightProbes::at(const SurfacePoint& point, const Vec2& pixel,
                                    float coverage) const {
  const glm::vec2 on_grid = glm::vec2(pixel) / static_cast<float>(spacing_) + 0.5F;
  const glm::ivec2 after(on_grid);
  const glm::vec2 past = on_grid - glm::vec2(after);
  Shares sum{.ambient = Float3(0)};
  float total = 0;
  float sun_total = 0;
  float darkest = 1;
  float lightest = 0;
  bool is_settled = true;
  for (int corner = 0; corner < 4; ++corner) {
    const glm::ivec2 step(corner % 2, corner / 2);
    const Probe* other = probe_near(after - 1 + step, point, 1);
    if (other == nullptr) continue;
    const float weight =
        (step.x == 1 ? past.x : 1 - past.x) * (step.y == 1 ? past.y : 1 - past.y) + 1e-3F;
    sum.ambient += other->ambient * weight;
    total += weight;
    if (other->sun < 0) continue;
    sum.sun += other->sun * weight;
    sun_total += weight;
    darkest = std::min(darkest, other->sun);
    lightest = std::max(lightest, other->sun);
    is_settled = is_settled && other->is_settled;
  }
  const int rays = 1 + static_cast<int>(coverage * (is_draft_ ? 1 : 11));
  sum.ambient = total > 0 ? sum.ambient / total : borrowed_ambient(point, after - 1, rays);
  if (glm::dot(point.normal, toward_sun_) <= 0) return {0, sum.ambient};
  constexpr float steepest_mixed = 0.4F;
  const bool is_known = is_settled ? sun_total > 0 : sun_total > 0.9F || is_draft_;
  sum.sun = is_known && lightest - darkest < steepest_mixed
                ? sum.sun / sun_total
                : illumination_.sun_share(point, ray_patterns / 2, rays, coverage == 1);
  return sum;
}

}  // namespace ved::render
