#include "ops/solid/exposure.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <utility>

#include "ops/disjoint_sets.hpp"
#include "ved/geometry/triangulator.hpp"
#include "ved/model/adjacency.hpp"
#include "ved/ops/tidy.hpp"

// A grid of parallel lines runs through the model, in each of several directions. One pass over the
// triangles finds the first and the last depth that each line meets, and a second finds which
// triangles lie at those.

namespace ved::ops {
namespace {

/// The triangles that the lines of one direction meet.
using Sightings = std::vector<std::pair<std::uint32_t, Exposure>>;

Sightings sightings_of(std::span<const Vec3> places, std::span<const DotTriple> triangles,
                       const Progress* progress) {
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
  Sightings sightings;
  for (const std::uint32_t i : watched(met, progress)) {
    Exposure seen;
    SightLines::through(places, triangles[i], [&](int line, double depth) {
      seen += {1, depth > nearest[line] - same_depth ? 1.0 : 0.0,
               depth < farthest[line] + same_depth ? 1.0 : 0.0};
    });
    if (area_vector({places, triangles[i]}).z < 0) std::swap(seen.front, seen.back);
    sightings.emplace_back(i, seen);
  }
  return sightings;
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
  std::vector<Sightings> by_view(views);
  tbb::parallel_for(0, views, [&](int view) {
    by_view[view] = sightings_of(SightLines(box, view, views).places_of(dots), triangles, progress);
  });
  for (const Sightings& sightings : watched(by_view, progress, 0.9, 1)) {
    for (const auto& [triangle, seen] : sightings) exposures[triangle] += seen;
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
