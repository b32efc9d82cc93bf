#include "ved/model/mesh.hpp"

#include <algorithm>

#include "ved/base/error.hpp"
#include "ved/base/text.hpp"

namespace ved {
namespace {

void validate_dots(const Mesh& mesh, Run run) {
  for (std::size_t dot = run.first; dot < run.end; ++dot) {
    if (!within_limits(mesh.dots[dot])) {
      fail("dot {} is at {}, but coordinates must be numbers within {:g} of zero", dot,
           to_text(mesh.dots[dot]), max_coordinate);
    }
  }
}

/// A start is the end of one polygon, and the beginning of the next.
void validate_starts(const Mesh& mesh, Run run) {
  const std::size_t end = std::min(run.end, mesh.polygon_count());
  for (std::size_t id = std::max<std::size_t>(run.first, 1) - 1; id < end; ++id) {
    if (mesh.starts[id] >= mesh.starts[id + 1] || mesh.starts[id + 1] > mesh.corners.size())
      throw Inconsistent("polygon {} has no corners", id);
  }
}

void validate_corners(const Mesh& mesh, Run run) {
  const std::size_t dots = mesh.dot_count();
  for (const DotId& dot : mesh.corners.span(run)) {
    if (dot >= dots) {
      throw Inconsistent("polygon {} uses dot {}, but the object has {}",
                         mesh.polygon_at(&dot - mesh.corners.data()).value, dot.value,
                         counted(dots, "dot"));
    }
  }
}

}  // namespace

std::vector<std::size_t> changed_shapes(const Mesh& mesh, const Mesh& old) {
  if (mesh.dot_count() != old.dot_count()) return mesh.shapes().apart_from({});
  return mesh.shapes().apart_from(old.shapes());
}

void validate(const Mesh& mesh) { validate(mesh, {}); }

void validate(const Mesh& mesh, const Mesh& known) {
  require_within_limits(mesh.counts());
  for (const Run& run : mesh.dots.changes_since(known.dots)) validate_dots(mesh, run);
  const DotLayers none;
  if (!mesh.layers.fits(mesh.dot_count(),
                        mesh.dot_count() == known.dot_count() ? known.layers : none))
    throw Inconsistent("the dots and what they carry, such as shape keys, disagree in length");
  if (mesh.starts.size() != mesh.polygon_count() + 1 || mesh.starts[0] != 0 ||
      mesh.starts[mesh.polygon_count()] != mesh.corners.size()) {
    throw Inconsistent("the polygon tables disagree in length");
  }
  for (const Run& run : mesh.starts.changes_since(known.starts)) validate_starts(mesh, run);
  if (mesh.dot_count() < known.dot_count()) return validate_corners(mesh, {0, mesh.corners.size()});
  for (const Run& run : mesh.corners.changes_since(known.corners)) validate_corners(mesh, run);
}

PolygonId Mesh::polygon_at(std::size_t corner) const {
  return PolygonId(std::upper_bound(starts.begin(), starts.end(), corner) - starts.begin() - 1);
}

SharedArray<std::uint32_t> Mesh::no_polygons() {
  static const SharedArray<std::uint32_t> only_the_count{0};
  return only_the_count;
}

}  // namespace ved
