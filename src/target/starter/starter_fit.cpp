#include <algorithm>
#include <cmath>

#include "target/starter/starter_machine.hpp"
#include "ved/base/text.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/target/document_settings.hpp"
#include "ved/target/fit.hpp"
#include "ved/target/starter.hpp"

namespace ved {
namespace {

/// A model that moves has other cuts and more work, so both must be quick enough.
std::optional<StarterRate> slowest_rate(const Scene& scene, Target target, Progress* progress) {
  const std::optional<StarterRate> rate = starter_rate(scene, target, progress);
  if (!rate || !target.settings.clip.empty() || scene.clips.empty()) return rate;
  const auto moved_objects = [&](std::size_t clip) {
    return std::ranges::count_if(
        scene.objects, [&](const Object& one) { return one.rig.motions.contains(ClipId(clip)); });
  };
  std::size_t busiest = 0;
  for (std::size_t clip = 1; clip < scene.clips.size(); ++clip) {
    if (moved_objects(clip) > moved_objects(busiest)) busiest = clip;
  }
  target.settings.clip = scene.clips[busiest].name;
  const std::optional<StarterRate> moving = starter_rate(scene, target, progress);
  return moving && moving->frame_seconds < rate->frame_seconds ? rate : moving;
}

/// With two pages, a frame lasts a whole number of the display's pictures.
double seconds_for_frame(const StarterMachine& machine, double frames_per_second) {
  const double pictures = machine.display_rate / frames_per_second;
  return (machine.has_blitter() ? pictures : std::floor(pictures)) / machine.display_rate;
}

/// The rate takes the place of the budgets for size.
Target with_polygon_budget(Target target, std::optional<std::size_t> polygons) {
  target.budgets = {.polygons = polygons,
                    .corners = target.budgets.corners,
                    .coordinate = target.budgets.coordinate};
  target.settings.budgets = target.budgets;
  return target;
}

}  // namespace

Fitted fit_to_rate(const Scene& scene, const Path& folder, double frames_per_second,
                   Progress* progress) {
  constexpr std::size_t fewest_polygons = 4, most_polygons = 2000;
  constexpr int most_tries = 7;
  constexpr double margin = 1.12;  // For the error of the estimate, and for the slower views.
  const Target target = document_target(scene, folder).value_or(Target());
  if (!has_starter(target))
    fail("fps= goes by a starter, and there are starters for gba, vga, amiga and pico8");
  const double best = starter_machine_for(target).display_rate;
  if (frames_per_second > best) fail("{} shows at most {} frames a second", target.label, best);
  const double allowed = seconds_for_frame(starter_machine_for(target), frames_per_second) / margin;

  std::optional<Fitted> passed;
  std::optional<StarterRate> rate = slowest_rate(scene, target, Phase(progress));
  std::size_t good = 0, bad = std::min(baked_counts(scene).polygons, most_polygons) + 1;
  std::optional<std::size_t> budget;
  const auto guess = [&](std::size_t polygons) {
    // Fewer polygons are larger, so the time falls more slowly than their count.
    const double share = rate ? allowed / rate->frame_seconds : 0.6;
    const auto guessed = static_cast<std::size_t>(polygons * share * std::sqrt(share));
    return std::max(guessed > good && guessed < bad ? guessed : (good + bad) / 2, fewest_polygons);
  };
  if (!rate || rate->frame_seconds > allowed) budget = guess(bad);
  for (int tried = 0; tried < most_tries || !passed; ++tried) {
    const double done = std::min(1.0 * tried / most_tries, 1.0);
    Fitted fitted = fit_to_budgets(scene, with_polygon_budget(target, budget),
                                   Phase(progress, done, std::min(done + 1.0 / most_tries, 1.0)));
    rate = slowest_rate(fitted.scene, target, Phase(progress));
    if (rate && rate->frame_seconds <= allowed) {
      fitted.done.push_back("its starter runs at " + describe_rate(*rate));
      passed = std::move(fitted);
      good = budget.value_or(bad);
    } else {
      bad = budget.value_or(bad);
    }
    if (good >= 0.92 * bad || bad <= std::max(good + 1, fewest_polygons)) break;
    budget = std::min(guess(budget.value_or(bad)), passed ? bad : bad * 9 / 10);
  }
  if (!passed) {
    fail("the starter cannot draw this model at {} frames a second, even with {}",
         frames_per_second, counted(fewest_polygons, "polygon"));
  }
  return std::move(*passed);
}

}  // namespace ved
