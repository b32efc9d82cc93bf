#include <algorithm>

#include "ops/geometry.hpp"
#include "ops/rewrite.hpp"
#include "ops/tidy/coincident.hpp"
#include "ops/tidy/doubles.hpp"
#include "ved/geometry/predicates.hpp"
#include "ved/ops/tidy.hpp"

namespace ved::ops {
namespace {

/// Stores an outline that may name a dot twice as whatever is left of the polygon.
void put_cleaned(Rewrite& rewrite, PolygonId id, Dots outline) {
  if (!uses_a_dot_twice(outline)) {
    rewrite.put(id, outline);
    return;
  }
  rewrite.erase(id);
  const std::vector<Dots> loops = simple_loops(outline);
  const Vec3 normal = area_vector({rewrite.dots(), outline});
  const bool has_hole = std::any_of(loops.begin(), loops.end(), [&](const Dots& loop) {
    return glm::dot(area_vector({rewrite.dots(), loop}), normal) < 0;
  });
  if (has_hole) {
    // The outline goes in to a hole and back out. Split, the hole would become a face.
    drop_doubled_corners(outline);
    rewrite.put(id, outline);
    return;
  }
  for (const Dots& loop : loops) rewrite.put(id, loop);
}

}  // namespace

Renumbering weld(Mesh& mesh, const Dots& dots, double distance, Progress* progress) {
  const Dots targets = merge_targets(mesh, dots, distance, progress);
  const auto merges = [&](DotId dot) { return targets[dot] != dot; };
  if (std::none_of(dots.begin(), dots.end(), merges)) return {targets, all_polygons(mesh)};

  Rewrite rewrite(mesh, progress);
  Marks welded(mesh.dot_count());
  for (const DotId dot : dots) {
    if (!merges(dot)) continue;
    rewrite.erase(dot);
    welded[targets[dot]] = 1;
  }
  Dots outline;
  for (const PolygonId id : watched(mesh.polygon_ids(), progress, 0.4, 0.7)) {
    const auto old = mesh.polygon(id);
    if (std::none_of(old.begin(), old.end(), merges)) continue;
    outline.clear();
    for (const DotId dot : old) outline.push_back(targets[dot]);
    put_cleaned(rewrite, id, outline);
  }
  Renumbering numbers = rewrite.apply(Orphans::keep);
  for (const DotId dot : dots) numbers.dots[dot] = numbers.dots[targets[dot]];

  const Marks touched = marks_of(mesh.dot_count(), numbers(marked<DotId>(welded)));
  Polygons repeats = Doubles(mesh, progress).duplicates();
  std::erase_if(repeats, [&](PolygonId id) {
    const auto corners = mesh.polygon(id);
    return std::none_of(corners.begin(), corners.end(), [&](DotId dot) { return touched[dot]; });
  });
  return repeats.empty() ? numbers
                         : numbers.then(erase_polygons(mesh, repeats, Orphans::keep, progress));
}

void remove_repeated_corners(Mesh& mesh, const Polygons& polygons, Progress* progress) {
  Rewrite rewrite(mesh, progress);
  for (const PolygonId id : watched(polygons, progress, 0, 0.8)) {
    put_cleaned(rewrite, id, {mesh.polygon(id).begin(), mesh.polygon(id).end()});
  }
  rewrite.apply(Orphans::keep);
}

}  // namespace ved::ops
