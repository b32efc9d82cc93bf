#include "ved/ops/limb_middle.hpp"

#include <algorithm>
#include <cmath>

#include "ved/geometry/triangulator.hpp"

namespace ved::ops {
namespace {

struct RayCrossing {
  double depth = 0;
  bool enters = false;  ///< The face looks toward the ray's origin.
};

/// `corners` are in the ray's own axes, in which it is the z axis.
std::optional<RayCrossing> ray_crossing(const std::array<Vec3, 3>& corners) {
  Vec3 areas(0);
  for (int i = 0; i < 3; ++i) {
    const Vec3& from = corners[(i + 1) % 3];
    const Vec3& to = corners[(i + 2) % 3];
    areas[i] = from.x * to.y - from.y * to.x;
  }
  const double area = areas.x + areas.y + areas.z;
  if (area == 0) return {};
  const Vec3 shares = areas / area;
  if (std::min({shares.x, shares.y, shares.z}) < -1e-9) return {};
  return RayCrossing{glm::dot(shares, Vec3(corners[0].z, corners[1].z, corners[2].z)), area < 0};
}

/// With the whole line, in no order. One on an edge is there twice.
std::vector<RayCrossing> ray_crossings(const Mesh& mesh, const Vec3& entry, const Vec3& direction) {
  const Mat3 axes = axes_facing(direction);
  // A face whose dots are all on one side of the ray is out of the question, and most are.
  std::vector<std::uint8_t> sides;
  sides.reserve(mesh.dot_count());
  for (const Vec3& dot : mesh.dots) {
    const Vec3 at = (dot - entry) * axes;
    sides.push_back((at.x > 0 ? 1 : 0) | (at.x < 0 ? 2 : 0) | (at.y > 0 ? 4 : 0) |
                    (at.y < 0 ? 8 : 0));
  }
  std::vector<RayCrossing> crossings;
  Triangulator triangulator;
  for (const PolygonId id : mesh.polygon_ids()) {
    unsigned common = 15;
    for (const DotId dot : mesh.polygon(id)) common &= sides[dot];
    if (common != 0 || !mesh.is_face(id) || mesh.styles[id].hidden()) continue;
    const Outline face(mesh, id);
    const auto corner = [&](std::size_t number) { return (face[number] - entry) * axes; };
    for (const auto& [a, b, c] : triangulator.split(face)) {
      if (const auto crossing = ray_crossing({corner(a), corner(b), corner(c)}))
        crossings.push_back(*crossing);
    }
  }
  return crossings;
}

}  // namespace

std::optional<Vec3> middle_of_limb(const Mesh& mesh, const Vec3& entry, const Vec3& direction) {
  std::vector<RayCrossing> crossings = ray_crossings(mesh, entry, direction);
  double reach = 0;
  for (const RayCrossing& crossing : crossings) reach = std::max(reach, std::abs(crossing.depth));
  const double slack = 1e-4 * reach;
  const auto has_at_entry = [&](bool enters) {
    return std::ranges::any_of(crossings, [&](const RayCrossing& crossing) {
      return std::abs(crossing.depth) <= slack && crossing.enters == enters;
    });
  };
  if (has_at_entry(true) && has_at_entry(false)) return {};
  const bool inward = !has_at_entry(false);  // A mesh may be inside out.
  std::erase_if(crossings, [&](const RayCrossing& crossing) { return crossing.depth <= slack; });
  std::ranges::sort(crossings, {}, &RayCrossing::depth);

  std::vector<double> entries;
  std::vector<double> exits;
  for (const auto& [depth, enters] : crossings) {
    std::vector<double>& list = enters == inward ? entries : exits;
    if (list.empty() || depth - list.back() > slack) list.push_back(depth);
  }
  if (exits.empty()) return {};
  // If another entry comes first and no exit is left over, ours was a sheet. It may be a decal.
  const bool is_sheet = exits.size() <= entries.size() && entries[0] < exits[0] - slack;
  if (is_sheet && entries[0] > 0.15 * exits[0]) return {};
  return entry + direction * (exits[0] / 2);
}

}  // namespace ved::ops
