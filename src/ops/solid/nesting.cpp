#include "ops/solid/nesting.hpp"

#include <algorithm>
#include <map>

#include "ved/geometry/box_tree.hpp"
#include "ved/geometry/predicates.hpp"

// A point is inside a shell if a ray from it leaves through an odd number of the shell's faces. A
// shell counts as inside another if its six outermost dots are. They are taken a little way into
// their faces, since a cavity among voxels may touch the outside at a corner.

namespace ved::ops {
namespace {

/// Toward +x. Where faces share an edge, a ray that meets it hits exactly one of them.
bool ray_hits(const Vec3& start, const Outline& face) {
  const auto flatten = [&](const Vec3& corner) {
    return Vec2(corner.z - start.z, corner.y - start.y);
  };
  if (!encloses_origin(face, flatten)) return false;
  const Vec3 normal = area_vector(face);
  return glm::dot(center(face) - start, normal) * normal.x > 0;
}

struct Extent {
  Bounds box;
  std::array<Vec3, 6> outermost;

  void add(const Vec3& dot, const Vec3& middle_of_face) {
    const Vec3 probe = glm::mix(dot, middle_of_face, 1e-6);
    for (int axis = 0; axis < 3; ++axis) {
      if (dot[axis] < box.min[axis]) outermost[axis] = probe;
      if (dot[axis] > box.max[axis]) outermost[3 + axis] = probe;
    }
    box.add(dot);
  }

  bool holds(const Extent& other) const {
    return glm::all(glm::lessThan(box.min, other.box.min)) &&
           glm::all(glm::lessThan(other.box.max, box.max));
  }
};

}  // namespace

std::vector<ShellId> enclosing_shells(const Mesh& mesh, const std::vector<Polygons>& shells,
                                      const Progress* progress) {
  std::vector<Extent> extents(shells.size());
  std::vector<std::pair<ShellId, PolygonId>> faces;
  std::vector<Bounds> boxes;
  std::vector<Bounds> shell_boxes;
  for (const ShellId shell : IdRange<ShellId>(shells.size())) {
    for (const PolygonId id : watched(shells[shell], progress)) {
      const Vec3 middle = center({mesh, id});
      for (const DotId dot : mesh.polygon(id)) extents[shell].add(mesh.dots[dot], middle);
      faces.emplace_back(shell, id);
      boxes.push_back(bounds_of({mesh, id}));
    }
    shell_boxes.push_back(extents[shell].box);
  }
  const BoxTree tree(boxes, progress);
  const BoxTree shell_tree(shell_boxes, progress);
  std::vector<ShellId> enclosing(shells.size());
  for (const ShellId shell : IdRange<ShellId>(shells.size())) {
    const Extent& own = extents[shell];
    if (own.box.empty()) continue;
    stop_if_canceled(progress);
    Bounds around;
    shell_tree.near(own.box, [&](std::uint32_t other) {
      if (extents[other].holds(own)) around.add(extents[other].box);
    });
    if (around.empty()) continue;
    std::map<ShellId, unsigned> dots_inside;  // A bit for each of the six.
    for (std::size_t i = 0; i < own.outermost.size(); ++i) {
      const Vec3& start = own.outermost[i];
      tree.near({start, {around.max.x, start.y, start.z}}, [&](std::uint32_t face) {
        const auto [other, id] = faces[face];
        if (extents[other].holds(own) && ray_hits(start, {mesh, id})) dots_inside[other] ^= 1U << i;
      });
    }
    ShellId& best = enclosing[shell];
    for (const auto& [other, inside] : dots_inside) {
      if (inside == 0b111111 && (!best.valid() || extents[best].holds(extents[other])))
        best = other;
    }
  }
  return enclosing;
}

}  // namespace ved::ops
