#include "ops/edit/offset_limit.hpp"
#include "ops/rewrite.hpp"
#include "ops/tidy/doubles.hpp"
#include "ved/ops/building.hpp"
#include "ved/ops/modeling.hpp"

// A flipped copy of the faces is extruded, which makes the back and the rim. Those are then joined
// to the dots that the copy came from.

namespace ved::ops {
namespace {

/// The back of a wall shrinks where the front is convex, and must not turn inside out.
void require_room_behind(const Mesh& before, const Mesh& after, const Polygons& backs,
                         double thickness, Progress* progress) {
  OffsetLimit limit(thickness);
  for (const PolygonId id : watched(before.polygon_ids(), progress)) {
    const Outline front(before, id);
    const Outline back(after, backs[id]);
    for (std::size_t i = 0; i < front.size(); ++i)
      limit.add_side(front[front.next(i)] - front[i], back[back.next(i)] - back[i]);
  }
  limit.require_met();
}

}  // namespace

Polygons solidify(Mesh& mesh, const Polygons& faces, double thickness, Progress* progress) {
  const Doubles doubles(mesh, progress);
  Polygons fronts = faces_among(mesh, faces);
  const Marks chosen = marks_of(mesh.polygon_count(), fronts);
  std::erase_if(fronts,
                [&](PolygonId id) { return doubles.is_back(id) && chosen[doubles.twin(id)]; });
  if (fronts.empty()) fail("there are no faces to solidify");

  Mesh flipped = extract(mesh, {}, fronts, progress);
  flip(flipped, all_polygons(flipped));
  Mesh wall = flipped;
  const Polygons backs = extrude(wall, all_polygons(wall), {thickness}, Phase(progress, 0.1, 0.6));
  require_room_behind(flipped, wall, backs, thickness, progress);

  Rewrite rewrite(mesh, progress);
  const Dots sources = dots_of(mesh, fronts);
  Dots numbers = sources;
  numbers.resize(wall.dot_count());
  Marks is_behind(wall.dot_count());
  for (const PolygonId id : watched(flipped.polygon_ids(), progress, 0.6, 0.7)) {
    const auto back = wall.polygon(backs[id]);
    for (std::size_t i = 0; i < back.size(); ++i) {
      if (std::exchange(is_behind[back[i]], 1)) continue;
      numbers[back[i]] = rewrite.add_dot(wall.dots[back[i]], sources[flipped.polygon(id)[i]]);
    }
    // The other side of a two-sided face becomes the back of the wall.
    if (const PolygonId twin = doubles.twin(fronts[id]); twin.valid()) {
      wall.styles.edit()[backs[id]] = mesh.styles[twin];
      rewrite.erase(twin);
    }
  }

  Polygons made = fronts;
  for (const PolygonId id : watched(wall.polygon_ids(), progress, 0.7, 0.9)) {
    Dots outline(wall.polygon(id).begin(), wall.polygon(id).end());
    if (std::ranges::none_of(outline, [&](DotId dot) { return is_behind[dot]; })) continue;
    for (DotId& dot : outline) dot = numbers[dot];
    made.push_back(rewrite.add(outline, wall.styles[id]));
  }
  return rewrite.apply()(made, progress);
}

}  // namespace ved::ops
