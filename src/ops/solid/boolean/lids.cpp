// Each rim loses one corner after another, always that with the shortest way across. This needs no
// plane, and sews up a long, winding crack with next to no area.
#include "ops/solid/boolean/lids.hpp"

#include <queue>

#include "ops/geometry.hpp"
#include "ops/solid/remesh/border_edges.hpp"

namespace ved::ops {
namespace {

void close_rim(std::span<const Vec3> dots, const Dots& rim, std::vector<Triangle>& lids,
               const Progress* progress) {
  std::vector<std::size_t> before(rim.size());
  std::vector<std::size_t> after(rim.size());
  const auto span_at = [&](std::size_t at) {
    return glm::distance(dots[rim[before[at]]], dots[rim[after[at]]]);
  };
  using Ear = std::pair<double, std::size_t>;
  std::priority_queue<Ear, std::vector<Ear>, std::greater<>> ears;
  for (std::size_t at = 0; at < rim.size(); ++at) {
    before[at] = (at + rim.size() - 1) % rim.size();
    after[at] = (at + 1) % rim.size();
    ears.emplace(span_at(at), at);
  }
  for (std::size_t left = rim.size(); left > 2;) {
    stop_if_canceled(progress);
    const auto [span, at] = ears.top();
    ears.pop();
    const bool is_gone = after[before[at]] != at;
    if (is_gone || span != span_at(at)) continue;
    lids.push_back({rim[after[at]], rim[at], rim[before[at]]});
    after[before[at]] = after[at];
    before[after[at]] = before[at];
    for (const std::size_t neighbor : {before[at], after[at]})
      ears.emplace(span_at(neighbor), neighbor);
    --left;
  }
}

}  // namespace

std::optional<std::vector<Triangle>> lids_over(std::span<const Vec3> dots, std::vector<Arrow> rims,
                                               double most_area, const Progress* progress) {
  std::vector<Triangle> lids;
  for (const Dots& walk : walks_along(std::move(rims))) {
    for (const Dots& rim : simple_loops(walk)) close_rim(dots, rim, lids, progress);
  }
  double area = 0;
  for (const Triangle& lid : lids) area += glm::length(area_vector({dots, lid}));
  if (area > most_area) return std::nullopt;
  return lids;
}

}  // namespace ved::ops
