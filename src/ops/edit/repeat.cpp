#include "ops/rewrite.hpp"
#include "ved/ops/building.hpp"

namespace ved::ops {

Transform ArrayStep::times(int count) const {
  return {rotation_xyz(unit_vector(axis) * (degrees * count)), center,
          offset * static_cast<double>(count)};
}

void repeat(Mesh& mesh, const Dots& dots, const Polygons& polygons, int count,
            const ArrayStep& step, Progress* progress) {
  const Mesh piece = extract(mesh, dots, polygons, progress);
  const Counts each = piece.counts();
  const auto copies = static_cast<std::size_t>(count - 1);
  require_room(mesh, {copies * each.dots, copies * each.polygons, copies * each.corners});

  const Dots moved = all_dots(piece);
  MeshBuilder result;
  const Counts own = mesh.counts();
  result.reserve({own.dots + copies * each.dots, own.polygons + copies * each.polygons,
                  own.corners + copies * each.corners});
  stop_if_canceled(progress);
  result.append(mesh);
  for (int i = 1; i < count; ++i) {
    report(progress, static_cast<double>(i) / count);
    Mesh copy = piece;
    transform(copy, moved, step.times(i));
    result.append(copy);
  }
  mesh = result.finish();
}

}  // namespace ved::ops
