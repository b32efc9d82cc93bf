#include "ved/ops/color_reduction.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "ved/geometry/color_space.hpp"
#include "ved/geometry/polygon.hpp"
#include "ved/geometry/quantize.hpp"
#include "ved/model/adjacency.hpp"
#include "ved/model/evaluation.hpp"

// k-means in Oklab, with each mean moved to the nearest color in use, so that no new color appears.
// It starts from the commonest color, and adds whichever is served worst. `reduce_colors` would
// not do here, since its means are colors that the palette does not have.

namespace ved::ops {
namespace {

struct UsedColor {
  ColorIndex index = 0;
  Vec3 look{0};
  double weight = 0;
};

double unlikeness(const Vec3& a, const Vec3& b) { return glm::dot(a - b, a - b); }

/// The eye goes to borders, so each counts as a band of surface, which is wider the sharper it is.
/// That is what keeps two small black eyes in a pale face.
void add_weight_of_contrast(const Scene& scene, std::vector<UsedColor>& colors,
                            const Progress* progress) {
  std::vector<UsedColor*> by_index(scene.palette.size());
  Vec3 mean_look(0);
  double total = 0;
  for (UsedColor& color : colors) {
    by_index[color.index] = &color;
    mean_look += color.look * color.weight;
    total += color.weight;
  }
  mean_look /= total;
  std::vector<double> rims(by_index.size());
  for (const Object& object : scene.objects) {
    const Mesh& mesh = object.mesh;
    const EdgeTable edges(mesh, progress);
    const auto copies = static_cast<double>(occurrences_of(object).size());
    for (const EdgeId edge : watched(edges.ids(), progress)) {
      const std::span<const EdgeUse> uses = edges.uses(edge);
      const auto color_of = [&](std::size_t use) -> const UsedColor& {
        return *by_index[scene.palette.wrap(mesh.styles[uses[use % uses.size()].polygon].color)];
      };
      const double length = glm::distance(mesh.dots[edges[edge].a], mesh.dots[edges[edge].b]);
      for (std::size_t use = 0; use < uses.size(); ++use) {
        rims[color_of(use).index] +=
            copies * length * glm::distance(color_of(use).look, color_of(use + 1).look);
      }
    }
  }
  const double band = 0.5 * std::sqrt(total);
  for (UsedColor& color : colors) {
    // A piece that only lies on the others shares no edge with them, and has a rim all the same.
    const double least_rim = std::sqrt(color.weight) * glm::distance(color.look, mean_look);
    color.weight += band * std::max(rims[color.index], least_rim);
  }
}

std::vector<UsedColor> used_colors(const Scene& scene) {
  std::vector<double> areas(scene.palette.size());
  std::vector<char> used(areas.size());
  for (const Scene evaluated = evaluated_scene(scene, {});
       const Object& object : evaluated.objects) {
    for (const PolygonId id : object.mesh.polygon_ids()) {
      const std::size_t index = scene.palette.wrap(object.mesh.styles[id].color);
      areas[index] += glm::length(area_vector({object.mesh, id})) * occurrences_of(object).size();
      used[index] = 1;
    }
  }
  // Lines and points have no area, and still show.
  const double total = std::accumulate(areas.begin(), areas.end(), 0.0);
  const double least = total > 0 ? 0.01 * total / std::count(used.begin(), used.end(), 1) : 1;
  std::vector<UsedColor> colors;
  for (std::size_t i = 0; i < areas.size(); ++i) {
    if (used[i])
      colors.push_back(
          {static_cast<ColorIndex>(i), to_oklab(scene.palette.ramps[i].color), areas[i] + least});
  }
  return colors;
}

const UsedColor& nearest_look(std::span<const UsedColor> choices, const Vec3& look) {
  return choices[nearest_choice(
      choices, [&](const UsedColor& choice) { return unlikeness(choice.look, look); })];
}

std::vector<UsedColor> first_choices(std::span<const UsedColor> colors, std::size_t limit,
                                     Progress* progress) {
  std::vector<UsedColor> chosen;
  std::vector<double> errors;
  for (const UsedColor& color : colors) errors.push_back(4 * color.weight);  // Past any distance.
  while (chosen.size() < limit) {
    report(progress, 0.5 * chosen.size() / limit);
    const auto worst = std::max_element(errors.begin(), errors.end());
    if (*worst == 0) break;
    chosen.push_back(colors[worst - errors.begin()]);
    for (std::size_t i = 0; i < colors.size(); ++i) {
      errors[i] =
          std::min(errors[i], colors[i].weight * unlikeness(colors[i].look, chosen.back().look));
    }
  }
  return chosen;
}

/// False if nothing changed.
bool move_to_means(std::span<const UsedColor> colors, std::vector<UsedColor>& chosen,
                   Progress* progress) {
  std::vector<std::vector<UsedColor>> groups(chosen.size());
  for (const UsedColor& color : watched(colors, progress))
    groups[&nearest_look(chosen, color.look) - chosen.data()].push_back(color);
  bool changed = false;
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    Vec3 sum(0);
    double weight = 0;
    for (const UsedColor& color : groups[i]) {
      sum += color.look * color.weight;
      weight += color.weight;
    }
    const UsedColor best = nearest_look(groups[i], sum / weight);
    changed |= std::exchange(chosen[i], best).index != best.index;
  }
  return changed;
}

}  // namespace

std::vector<ColorIndex> reduced_colors(const Scene& scene, std::size_t limit, Progress* progress) {
  constexpr int most_rounds = 20;
  std::vector<UsedColor> colors = used_colors(scene);
  std::vector<ColorIndex> stand_ins(scene.palette.size());
  std::iota(stand_ins.begin(), stand_ins.end(), 0);
  if (colors.size() <= limit) return stand_ins;
  add_weight_of_contrast(scene, colors, progress);
  std::vector<UsedColor> chosen = first_choices(colors, limit, progress);
  for (int round = 0; round < most_rounds && move_to_means(colors, chosen, progress);) ++round;
  for (std::size_t i = 0; i < stand_ins.size(); ++i) {
    stop_if_canceled(progress);
    stand_ins[i] = nearest_look(chosen, to_oklab(scene.palette.ramps[i].color)).index;
  }
  return stand_ins;
}

}  // namespace ved::ops
