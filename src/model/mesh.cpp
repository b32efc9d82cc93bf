#include "ved/model/mesh.hpp"

#include "ved/model/error.hpp"
#include "ved/model/text.hpp"

namespace ved {

void validate(const Mesh& mesh) {
  require_within_limits(mesh.counts());
  for (const DotId dot : mesh.dot_ids()) {
    if (!within_limits(mesh.dots[dot])) {
      fail("dot {} is at {}, but coordinates must be numbers within {:g} of zero", dot.value,
           to_text(mesh.dots[dot]), max_coordinate);
    }
  }
  for (const SharedArray<Vec3>& shape : mesh.shapes) {
    if (shape.size() != mesh.dot_count()) fail("a shape key and the dots disagree in length");
  }
  if (mesh.starts.size() != mesh.polygon_count() + 1 || mesh.starts[0] != 0 ||
      mesh.starts[mesh.polygon_count()] != mesh.corners.size()) {
    fail("the polygon tables disagree in length");
  }
  for (const PolygonId id : mesh.polygon_ids()) {
    if (mesh.starts[id] >= mesh.starts[id + 1] || mesh.starts[id + 1] > mesh.corners.size()) {
      fail("polygon {} has no corners", id.value);
    }
    for (const DotId dot : mesh.polygon(id)) {
      if (dot >= mesh.dot_count()) {
        fail("polygon {} uses dot {}, but the object has {}", id.value, dot.value,
             counted(mesh.dot_count(), "dot"));
      }
    }
  }
}

SharedArray<std::uint32_t> Mesh::no_polygons() { return {0}; }

}  // namespace ved
