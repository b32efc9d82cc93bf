#include "engine/fit/scaling.hpp"

#include "engine/auto_scale.hpp"
#include "engine/stored_model.hpp"
#include "ved/model/measure.hpp"
#include "ved/model/plain.hpp"

namespace ved::fit {
namespace {

/// How many elements rounding damages, or nothing if a dot is out of range.
std::optional<std::size_t> rounding_damage(const Draft& draft) {
  std::size_t damage = 0;
  for (const auto& [flaw, object, finding] : draft.target_errors()) {
    if (flaw == TargetFlaw::overflow && !finding.dots.empty()) return std::nullopt;
    if (flaw != TargetFlaw::over_budget) damage += finding.dots.size() + finding.polygons.size();
  }
  return damage;
}

double with_two_digits(double value) {
  const double unit = std::pow(10, 1 - std::floor(std::log10(value)));
  return std::floor(value * unit) / unit;
}

/// From small to large.
std::vector<double> scales_to_try(const Draft& draft) {
  // What rounding harms at this size is smaller than any screen shows, and engines need headroom.
  constexpr double ample_steps = 4096;
  constexpr double least_scale = 1e-9;
  const ExportSettings& settings = draft.target.settings;
  const Bounds box = bounds(merged_mesh(exported_part(draft.scene, settings)));
  if (box.empty()) return {};
  const Vec3 far = glm::max(glm::abs(box.min), glm::abs(box.max));
  const double reach = std::ldexp(std::max({far.x, far.y, far.z}), settings.fraction_bits);
  const auto range = static_cast<double>(coordinate_range(settings).max);
  if (reach < least_scale) return {};
  const double present = scale_of(draft);
  const double largest = std::min(range, std::max(ample_steps, present * reach)) / reach;
  std::vector<double> scales;
  // A clip may reach much further than the model does at rest.
  const int last = static_cast<int>(std::floor(std::log2(largest)));
  for (int power = std::min(static_cast<int>(std::floor(std::log2(present))), last) - 4;
       power <= last; ++power)
    scales.push_back(std::exp2(power));
  if (range < ample_steps) scales.push_back(with_two_digits(largest));
  std::erase_if(scales,
                [&](double scale) { return scale < least_scale || scale > 1 / least_scale; });
  return scales;
}

}  // namespace

double scale_of(const Draft& draft) {
  const ExportSettings& settings = draft.target.settings;
  return chosen_scale(merged_mesh(exported_part(draft.scene, settings)), settings);
}

Draft with_best_scale(Draft draft) {
  std::optional<std::size_t> least = rounding_damage(draft);
  if (least == 0) return draft;
  const double present = scale_of(draft);
  std::vector<double> scales = scales_to_try(draft);
  // Shrinking only ever cures an overflow, and then the least of it is best.
  const auto larger = std::ranges::upper_bound(scales, present);
  if (least) {
    scales.erase(scales.begin(), larger);
  } else {
    scales.erase(larger, scales.end());
    std::ranges::stable_sort(scales, {}, [](double scale) {
      return std::pair(scale != std::exp2(std::round(std::log2(scale))), -scale);
    });
  }
  Draft trial = draft;
  for (const double scale : scales) {
    trial.target.settings.scale = scale;
    const std::optional<std::size_t> damage = rounding_damage(trial);
    if (!damage || (least && *damage >= *least)) continue;
    least = damage;
    draft.target.settings.scale = scale;
    if (least == 0) break;
  }
  return draft;
}

}  // namespace ved::fit
