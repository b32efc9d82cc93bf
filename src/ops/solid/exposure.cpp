#include "ops/solid/exposure.hpp"

#include <algorithm>

#include "ops/disjoint_sets.hpp"
#include "ved/geometry/triangulator.hpp"
#include "ved/model/adjacency.hpp"
#include "ved/ops/tidy.hpp"

// A grid of parallel lines runs through the model, in each of several directions. One pass over the
// triangles finds the first and the last depth that each line meets, and a second finds which
// triangles lie at those.

namespace ved::ops {
namespace {

void add_sightings(std::span<const Vec3> places, std::span<const DotTriple> triangles,
                   std::span<Exposure> exposures, Progress* progress) {
  constexpr double same_depth = 1e-4;
  std::vector<double> nearest(SightLines::count, 0);
  std::vector<double> farthest(SightLines::count, SightLines::across);
  std::vector<std::uint32_t> met;
  for (std::uint32_t i = 0; i < triangles.size(); ++i) {
    stop_if_canceled(progress);
    SightLines::through(places, triangles[i], [&](int line, double depth) {
      nearest[line] = std::max(nearest[line], depth);
      farthest[line] = std::min(farthest[line], depth);
      if (met.empty() || met.back() != i) met.push_back(i);
    });
  }
  for (const std::uint32_t i : watched(met, progress)) {
    Exposure seen;
    SightLines::through(places, triangles[i], [&](int line, double depth) {
      seen += {1, depth > nearest[line] - same_depth ? 1.0 : 0.0,
               depth < farthest[line] + same_depth ? 1.0 : 0.0};
    });
    if (area_vector({places, triangles[i]}).z < 0) std::swap(seen.front, seen.back);
    exposures[i] += seen;
  }
}

}  // namespace

std::vector<Exposure> exposure_of(std::span<const Vec3> dots, std::span<const DotTriple> triangles,
                                  Progress* progress) {
  std::vector<Exposure> exposures(triangles.size());
  Bounds box;
  for (const DotTriple& triangle : triangles) {
    for (const DotId dot : triangle) box.add(dots[dot]);
  }
  if (glm::length(box.size()) == 0) return exposures;
  const int views = std::clamp<int>(8'000'000 / triangles.size(), 6, 32);
  for (int view = 0; view < views; ++view) {
    report(progress, 1.0 * view / views);
    add_sightings(SightLines(box, view, views).places_of(dots), triangles, exposures, progress);
  }
  return exposures;
}

Polygons with_visible_backs(const Mesh& mesh, const Polygons& faces, Progress* progress) {
  constexpr double least_share = 0.01;
  if (faces.empty()) return {};
  DisjointSets<DotId> pieces = linked_dots(mesh);
  Marks open(mesh.dot_count());
  for (const EdgeTable edges(mesh, progress); const EdgeId edge : edges.ids()) {
    if (edges.uses(edge).size() == 1) open[pieces.root(edges[edge].a)] = 1;
  }
  const auto piece_of = [&](PolygonId id) { return pieces.root(mesh.polygon(id)[0]); };
  Polygons seen = faces;
  std::erase_if(seen, [&](PolygonId id) { return !open[piece_of(id)]; });
  if (seen.empty()) return seen;

  std::vector<DotTriple> triangles;
  Triangulator triangulator;
  for (const PolygonId id : watched(mesh.polygon_ids(), progress)) {
    const auto corners = mesh.polygon(id);
    for (const auto& [a, b, c] : triangulator.split({mesh, id})) {
      triangles.push_back({corners[a], corners[b], corners[c]});
    }
  }
  const std::vector<Exposure> exposures = exposure_of(mesh.dots.span(), triangles, progress);
  std::vector<Exposure> sums(mesh.dot_count());
  for (std::size_t i = 0; i < triangles.size(); ++i)
    sums[pieces.root(triangles[i][0])] += exposures[i];
  std::erase_if(seen, [&](PolygonId id) {
    const Exposure& sum = sums[piece_of(id)];
    return sum.lines > 0 && sum.back <= least_share * sum.front;
  });
  return seen;
}

}  // namespace ved::ops
