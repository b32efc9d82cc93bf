#include "render/pipeline/partition.hpp"

#include <tbb/parallel_invoke.h>

#include <algorithm>

#include "ved/geometry/math.hpp"
#include "ved/model/adjacency.hpp"

namespace ved::render {
namespace {

/// Moves the sites below `at` to the front and counts them. It has no branch to mispredict.
std::size_t move_lower_first(std::span<Site> sites, int axis, float at) {
  std::size_t lower = 0;
  for (Site& site : sites) {
    const bool is_lower = site.place[axis] < at;
    std::swap(site, sites[lower]);
    lower += static_cast<std::size_t>(is_lower);
  }
  return lower;
}

/// Cuts across the longest extent, near the median, both judged from a sample.
std::size_t cut_sites(std::span<Site> sites, std::size_t limit) {
  std::array<glm::vec3, 41> sample{};
  Bounds extent;
  for (std::size_t i = 0; i < sample.size(); ++i) {
    sample[i] = sites[(i * 2654435761U) % sites.size()].place;
    extent.add(Vec3(sample[i]));
  }
  const int axis = index_of(dominant_axis(extent.size()));
  // Three runs' worth is cut one to two, as halving twice would leave four thin runs.
  const std::size_t runs = sites.size() * 8 / (limit * 7) + 1;
  const auto middle = sample.begin() + sample.size() * (runs / 2) / runs;
  std::nth_element(sample.begin(), middle, sample.end(),
                   [&](const glm::vec3& a, const glm::vec3& b) { return a[axis] < b[axis]; });
  const float at = (*middle)[axis];
  std::size_t lower = move_lower_first(sites, axis, at);
  if (lower <= sites.size() / 16) {
    lower = move_lower_first(sites, axis, std::nextafter(at, std::numeric_limits<float>::max()));
  }
  const bool lopsided = std::min(lower, sites.size() - lower) <= sites.size() / 64;
  return lopsided ? sites.size() / 2 : lower;
}

void add_runs(std::span<Site> sites, std::size_t limit, std::vector<std::span<Site>>& runs,
              const Progress* progress) {
  if (sites.size() <= limit) {
    if (!sites.empty()) runs.push_back(sites);
    return;
  }
  stop_if_canceled(progress);
  const std::size_t cut = cut_sites(sites, limit);
  if (sites.size() < 50'000) {
    add_runs(sites.first(cut), limit, runs, progress);
    add_runs(sites.subspan(cut), limit, runs, progress);
    return;
  }
  std::vector<std::span<Site>> upper;
  tbb::parallel_invoke([&] { add_runs(sites.first(cut), limit, runs, progress); },
                       [&] { add_runs(sites.subspan(cut), limit, upper, progress); });
  runs.insert(runs.end(), upper.begin(), upper.end());
}

}  // namespace

std::vector<std::span<Site>> partition_sites(std::span<Site> sites, std::size_t limit,
                                             const Progress* progress) {
  std::vector<std::span<Site>> runs;
  add_runs(sites, limit, runs, progress);
  return runs;
}

void sort_along_curve(std::span<Site> run) {
  Bounds extent;
  for (const Site& site : run) extent.add(Vec3(site.place));
  const Vec3 size = extent.size();
  const double cells_per_unit = 7.99 / std::max({size.x, size.y, size.z, 1e-300});
  const auto cell_of = [&](const Site& site) {
    const glm::ivec3 cell((Vec3(site.place) - extent.min) * cells_per_unit);
    constexpr std::array<std::size_t, 8> spread{0, 1, 8, 9, 64, 65, 72, 73};
    return spread[cell.x] | spread[cell.y] << 1 | spread[cell.z] << 2;
  };
  const Buckets<Site> by_cell(512, [&](const auto& put) {
    for (const Site& site : run) put(cell_of(site), site);
  });
  std::copy_n(by_cell[0].data(), run.size(), run.begin());
}

}  // namespace ved::render
