#include "target/fit/scaling.hpp"

#include <algorithm>

#include "target/export/stored_scene.hpp"
#include "ved/base/portable_math.hpp"

namespace ved::fit {
namespace {

constexpr double least_scale = 1e-9;

StoredModel stored(const Draft& draft) {
  return store_scene(draft.scene, draft.target.settings, Ordering::skip, draft.progress);
}

/// The largest coordinate in any frame, in steps at a scale of 1.
double reach_of(const StoredModel& model) {
  double reach = 0;
  const auto take = [&](const SharedArray<Vec3>& dots) {
    for (const Vec3& dot : dots)
      reach = std::max({reach, std::abs(dot.x), std::abs(dot.y), std::abs(dot.z)});
  };
  take(model.exact_dots);
  for (const StoredFrame& frame : model.frames) take(frame.exact_dots);
  return reach * model.steps_per_unit / model.scale;
}

double largest_coordinate(const Target& target) {
  const auto range = static_cast<std::size_t>(coordinate_range(target.settings).max);
  return static_cast<double>(std::min(range, target.budgets.coordinate.value_or(range)));
}

/// How many elements rounding harms.
std::size_t rounding_damage(const Draft& draft) {
  std::size_t damage = 0;
  for (const auto& [flaw, object, finding] : draft.target_errors()) {
    if (flaw != TargetFlaw::over_budget) damage += finding.dots.size() + finding.polygons.size();
  }
  return damage;
}

double power_of_two_below(double value) {
  return portable::exp2(std::floor(portable::log2(value)));
}

double with_two_digits(double value) {
  const double unit = portable::pow(10, 1 - std::floor(portable::log10(value)));
  return std::floor(value * unit) / unit;
}

}  // namespace

double scale_of(const Draft& draft) { return stored(draft).scale; }

Draft with_best_scale(Draft draft) {
  // What rounding harms at this size is smaller than any screen shows, and engines need headroom.
  constexpr double ample_steps = 4096;
  const StoredModel model = stored(draft);
  const double reach = reach_of(model);
  const double room = largest_coordinate(draft.target);
  if (reach < least_scale || room / reach < least_scale) return draft;
  double scale = model.scale;
  if (std::round(scale * reach) > room)
    draft.target.settings.scale = scale = power_of_two_below(room / reach);

  std::vector<double> larger;
  const double most = std::min(std::min(room, ample_steps) / reach, 1 / least_scale);
  for (int power = std::ilogb(scale) + 1; power <= std::ilogb(most); ++power)
    larger.push_back(portable::exp2(power));
  if (room < ample_steps && with_two_digits(most) > scale) larger.push_back(with_two_digits(most));

  std::size_t least = rounding_damage(draft);
  Draft trial = draft;
  for (const double next : larger) {
    if (least == 0) break;
    trial.target.settings.scale = next;
    const std::size_t damage = rounding_damage(trial);
    if (damage >= least) continue;
    least = damage;
    draft.target.settings.scale = next;
  }
  return draft;
}

}  // namespace ved::fit
