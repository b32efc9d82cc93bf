#include "ops/topology.hpp"

#include "ops/tidy/doubles.hpp"
#include "ved/base/error.hpp"
#include "ved/geometry/predicates.hpp"

namespace ved::ops {

Topology::Topology(const Mesh& mesh, const Polygons& faces, Grouping grouping,
                   const Progress* progress)
    : mesh_(mesh),
      progress_(progress),
      edges_(mesh, progress),
      faces_(mesh.corners.size()),
      across_(mesh.corners.size()),
      normals_(mesh.polygon_count(), Vec3(0)) {
  if (faces.size() == mesh.polygon_count()) corners_.reserve(mesh.corners.size());
  for (const PolygonId id : watched(faces, progress_)) {
    if (!mesh.is_face(id)) continue;
    if (has_area({mesh, id})) normals_[id] = unit_normal({mesh, id});
    for (std::size_t corner = mesh.starts[id]; corner < mesh.starts[id + 1]; ++corner) {
      faces_[corner] = id;
      corners_.emplace_back(corner);
    }
  }
  if (grouping == Grouping::together) pair_sides();
}

void Topology::pair_sides() {
  const Doubles doubles(mesh_, progress_);
  const auto link = [&](Corner one, Corner other) {
    if (dot(one) == dot(other) || doubles.twin(face(one)) == face(other)) return;
    across_[one] = other;
    across_[other] = one;
  };
  std::vector<Corner> sides;
  for (const EdgeId edge : watched(edges_.ids(), progress_)) {
    sides.clear();
    std::size_t two_sided = 0;
    for (const auto [polygon, corner] : edges_.uses(edge)) {
      if (!faces_[corner].valid()) continue;
      sides.emplace_back(corner);
      two_sided += static_cast<std::size_t>(doubles.is_two_sided(polygon));
    }
    if (sides.size() != 2 && (sides.size() != 4 || two_sided != 4)) continue;
    for (std::size_t i = 0; i < sides.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        if (!across_[sides[i]].valid() && !across_[sides[j]].valid()) link(sides[i], sides[j]);
      }
    }
  }
}

std::vector<Corner> Topology::corners_of(PolygonId face) const {
  std::vector<Corner> list;
  list.reserve(mesh_.polygon(face).size());
  for (std::size_t corner = mesh_.starts[face]; corner < mesh_.starts[face + 1]; ++corner) {
    list.emplace_back(corner);
  }
  return list;
}

std::size_t Topology::faces_along(Corner side) const {
  const EdgeId edge = edges_.after_corner(side);
  return edge.valid() ? edges_.uses(edge).size() : 0;
}

void Topology::require_area(Corner corner) const {
  if (normal(corner) == Vec3(0)) {
    fail("polygon {} has no area; 'fix kind=zero-area' removes it", face(corner).value);
  }
  if (direction(corner) == Vec3(0) || direction(previous(corner)) == Vec3(0)) {
    fail("polygon {} has a side of no length at dot {}; weld it first", face(corner).value,
         dot(corner).value);
  }
}

}  // namespace ved::ops
