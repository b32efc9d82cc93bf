#include "ved/target/auto_scale.hpp"

#include <algorithm>

#include "target/export/stored_model.hpp"
#include "ved/base/portable_math.hpp"
#include "ved/model/measure.hpp"
#include "ved/model/mesh_builder.hpp"

namespace ved {
namespace {

struct RoundingDamage {
  std::size_t ruined = 0;  ///< Faces flattened or flipped, and lines shrunk to points.
  std::size_t tilted = 0;  ///< Faces whose shade is visibly off.
};

RoundingDamage damage_at(const Mesh& mesh, double scale, const Progress* progress) {
  constexpr double cosine_of_8_degrees = 0.99;
  // A sliver this thin shows on no screen, and is not worth the bits.
  const double hairline = glm::length(bounds(mesh).size()) / 4096;
  std::vector<Vec3> rounded;
  for (const Vec3& dot : mesh.dots) rounded.push_back(glm::round(dot * scale));
  RoundingDamage damage;
  for (const PolygonId id : watched(mesh.polygon_ids(), progress)) {
    const Outline before(mesh, id);
    const Outline after(rounded, before.corners);
    double longest = 0;
    for (std::size_t i = 0; i < before.size(); ++i)
      longest = std::max(longest, glm::distance(before[i], before[before.next(i)]));
    if (before.size() == 2 && longest > hairline && after[0] == after[1]) ++damage.ruined;
    const double area = glm::length(area_vector(before));
    if (area <= hairline * hairline / 64 ||
        (area < hairline * longest && area < longest * longest / 100))
      continue;
    const double cosine = glm::dot(unit_normal(before), unit_normal(after));
    if (cosine <= 0) ++damage.ruined;
    if (cosine < cosine_of_8_degrees) ++damage.tilted;
  }
  return damage;
}

}  // namespace

double chosen_scale(const Mesh& mesh, const ExportSettings& settings, const Progress* progress) {
  constexpr double too_small_to_round = 32;
  constexpr double usual_size = 400;
  constexpr double largest_exponent = 39;
  if (settings.scale) return *settings.scale;
  const Bounds box = bounds(mesh);
  if (box.empty()) return 1;
  const Vec3 reach = glm::max(glm::abs(box.min), glm::abs(box.max));
  const double largest = std::max({reach.x, reach.y, reach.z});
  const double range = coordinate_range(settings).max;
  const double budget =
      settings.budgets.coordinate ? std::min<double>(*settings.budgets.coordinate, range) : range;
  if (const double steps = std::ldexp(largest, settings.fraction_bits);
      settings.budgets.coordinate && std::round(steps) > budget)
    return portable::exp2(std::floor(portable::log2(budget / steps)));
  const auto is_whole = [](const Vec3& dot) { return dot == glm::round(dot); };
  if (settings.fraction_bits > 0 || std::ranges::all_of(mesh.dots, is_whole)) return 1;
  const auto scale_to_fill = [&](double room) {
    room = std::min(room, budget);
    return portable::exp2(
        std::clamp(std::floor(portable::log2(room / largest)), 0.0, largest_exponent));
  };
  const double most = scale_to_fill(max_coordinate);
  double scale = largest < too_small_to_round ? scale_to_fill(usual_size) : 1;
  const RoundingDamage least = damage_at(mesh, most, progress);
  while (scale < most) {
    const RoundingDamage damage = damage_at(mesh, scale, progress);
    if (damage.ruined <= least.ruined && damage.tilted <= least.tilted + mesh.polygon_count() / 10)
      break;
    scale *= 2;
  }
  return scale;
}

double chosen_scale(const Mesh& mesh, std::span<const SharedArray<Vec3>> poses,
                    const ExportSettings& settings, const Progress* progress) {
  if (settings.scale) return *settings.scale;
  MeshBuilder all;
  Mesh posed = mesh;
  posed.layers = {};
  for (const SharedArray<Vec3>& dots : poses) {
    posed.dots = dots;
    if (poses.size() == 1) return chosen_scale(posed, settings, progress);
    all.append(posed);
  }
  return chosen_scale(all.finish(), settings, progress);
}

}  // namespace ved
