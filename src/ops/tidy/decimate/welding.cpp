#include "ops/tidy/decimate/welding.hpp"

#include "ops/tidy/coincident.hpp"
#include "ved/model/measure.hpp"

namespace ved::ops {

Welding welding_of(const Decimated& part, const Progress* progress) {
  constexpr double float_noise = 1e-6;
  const Mesh& mesh = part.mesh;
  Welding welding{merge_targets(mesh, marked<DotId>(used_dots(mesh)),
                                float_noise * glm::length(bounds(mesh).size()), progress),
                  Marks(mesh.dot_count())};
  const Marks chosen = marks_of(mesh.polygon_count(), part.faces);
  for (const PolygonId id : mesh.polygon_ids()) {
    if (chosen[id] != 0) continue;
    for (const DotId dot : mesh.polygon(id)) {
      welding.fixed[welding.targets[dot]] = welding.fixed[dot] = 1;
      welding.targets[dot] = dot;
    }
  }
  return welding;
}

}  // namespace ved::ops
