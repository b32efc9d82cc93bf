#include "ops/solid/boolean/operands.hpp"

#include "ops/disjoint_sets.hpp"
#include "ops/geometry.hpp"
#include "ops/solid/patchwork/stitches.hpp"
#include "ops/tidy/coincident.hpp"
#include "ops/tidy/doubles.hpp"
#include "ved/model/adjacency.hpp"
#include "ved/model/measure.hpp"
#include "ved/model/mesh_builder.hpp"
#include "ved/model/triangulator.hpp"

namespace ved::ops {
namespace {

Mesh joined_meshes(std::span<const Mesh> meshes, std::vector<Counts>& starts) {
  for (const Mesh& mesh : meshes) {
    const Counts last = starts.back();
    starts.push_back({last.dots + mesh.dot_count(), last.polygons + mesh.polygon_count(),
                      last.corners + mesh.corners.size()});
  }
  require_within_limits(starts.back());
  MeshBuilder joined;
  joined.reserve(starts.back());
  for (const Mesh& mesh : meshes) joined.append(mesh);
  return joined.finish();
}

/// For a large flat polygon. Two fans in one plane would cross each other in every pair of spokes.
std::optional<std::vector<Dots>> plump_triangles(const Outline& outline) {
  constexpr std::size_t most_in_a_fan = 24;
  if (outline.size() <= most_in_a_fan || warp(outline) > flat_warp) return {};
  std::vector<Arrow> border;
  for (std::size_t i = 0; i < outline.size(); ++i)
    border.push_back({outline.corners[i], outline.corners[outline.next(i)]});
  if (uses_a_dot_twice(outline.corners)) return {};
  auto triangles = polygons_within(outline.dots, area_vector(outline), border, Filling::triangles);
  if (!triangles || triangles->size() + 2 != outline.size()) return {};
  return triangles;
}

}  // namespace

Operands::Operands(std::span<const Mesh> meshes, Progress* progress)
    : mesh(joined_meshes(meshes, starts)), lattice(bounds(mesh)) {
  dots.reserve(mesh.dot_count());
  for (const Vec3& position : watched(mesh.dots, progress)) dots.push_back(lattice.snap(position));
  link(progress);
  if (weld_open_meshes(meshes, progress)) link(Phase(progress));
}

void Operands::triangulate(Progress* progress) {
  triangles.clear();
  polygons.clear();
  triangles.reserve(mesh.corners.size() - mesh.polygon_count());
  polygons.reserve(triangles.capacity());
  Triangulator triangulator;
  std::optional<Doubles> doubles;
  for (const PolygonId id : watched(mesh.polygon_ids(), progress, 0, 0.3)) {
    // The sides of a warped two-sided face must fold alike, or they would hold a volume.
    if (!doubles && warp({mesh, id}) > 1e-12) doubles.emplace(mesh, progress);
    const bool is_back = doubles && doubles->is_back(id);
    const auto corners = mesh.polygon(is_back ? doubles->twin(id) : id);
    const auto add = [&](DotId a, DotId b, DotId c) {
      if (a == b || b == c || c == a) return;
      triangles.push_back(is_back ? Triangle{a, c, b} : Triangle{a, b, c});
      polygons.push_back(id);
    };
    const Outline outline(mesh.dots.span(), corners);
    if (const auto plump = plump_triangles(outline)) {
      for (const Dots& triangle : *plump) add(triangle[0], triangle[1], triangle[2]);
    } else {
      for (const auto& [a, b, c] : triangulator.split(outline))
        add(corners[a], corners[b], corners[c]);
    }
  }
}

void Operands::link(Progress* progress) {
  triangulate(progress);
  struct Use {
    DotId far;
    TriangleSide side;
  };
  Buckets<Use> uses(dots.size(), [&](const auto& put) {
    for (const TriangleId id : watched(IdRange<TriangleId>(triangles.size()), progress)) {
      for (int i = 0; i < 3; ++i) {
        const Edge edge = Edge::between(triangles[id][i], triangles[id][(i + 1) % 3]);
        put(edge.a, {edge.b, TriangleSide(3 * id + i)});
      }
    }
  });
  across.assign(3 * triangles.size(), {});
  open_edges.clear();
  DisjointSets<TriangleId> sets(triangles.size());
  std::vector<std::pair<TriangleId, bool>> flaws;  // With whether the edge is open.
  for (const DotId dot : watched(mesh.dot_ids(), progress, 0.5, 0.9)) {
    const std::span<Use> around = uses[dot];
    std::ranges::sort(around, {}, [](const Use& use) { return use.far.value; });
    for (auto first = around.begin(), last = first; first != around.end(); first = last) {
      const TriangleId triangle(first->side / 3);
      int balance = 0;
      for (; last != around.end() && last->far == first->far; ++last) {
        balance += triangles[last->side / 3][last->side % 3] == dot ? 1 : -1;
        if (last != first) sets.join(triangle, TriangleId(last->side / 3));
      }
      if (balance != 0) open_edges.push_back({dot, first->far});
      if (balance != 0 || last - first != 2) {
        flaws.emplace_back(triangle, balance != 0);
      } else {
        across[first[0].side] = first[1].side;
        across[first[1].side] = first[0].side;
      }
    }
  }

  shells.clear();
  shell_ids.resize(triangles.size());
  std::vector<Vec2> volumes;  // With and without signs.
  std::size_t operand = 0;
  for (const TriangleId id : watched(IdRange<TriangleId>(triangles.size()), progress)) {
    const TriangleId root = sets.root(id);
    while (polygons[id] >= starts[operand + 1].polygons) ++operand;
    shell_ids[id] = root == id ? ShellId(shells.size()) : shell_ids[root];
    if (root == id) {
      shells.push_back({operand});
      volumes.emplace_back(0);
    }
    const auto corner = [&](int i) {
      return Vec3(dots[triangles[id][i]] - dots[triangles[root][0]]);
    };
    const double volume = glm::dot(corner(0), glm::cross(corner(1), corner(2)));
    volumes[shell_ids[id]] += Vec2(volume, glm::dot(corner(0), corner(0)) * 1e-3);
  }
  for (const auto& [triangle, is_open] : flaws)
    (is_open ? shells[shell_ids[triangle]].open : shells[shell_ids[triangle]].tangled) = true;
  for (std::size_t i = 0; i < shells.size(); ++i) {
    if (!shells[i].open && std::abs(volumes[i].x) > volumes[i].y)
      shells[i].facing = volumes[i].x > 0 ? 1 : -1;
    shells[i].tangled = !shells[i].open && (shells[i].tangled || shells[i].facing == 0);
  }
}

bool Operands::weld_open_meshes(std::span<const Mesh> meshes, const Progress* progress) {
  for (std::size_t operand = 0; operand < meshes.size(); ++operand) {
    const auto is_gap = [&](const OperandShell& shell) {
      return shell.operand == operand && shell.open;
    };
    if (std::ranges::none_of(shells, is_gap)) continue;
    const Mesh& own = meshes[operand];
    const Counts& start = starts[operand];
    const Dots targets =
        merge_targets(own, marked<DotId>(used_dots(own)), lattice.tolerance(), progress);
    std::vector<DotId>& corners = mesh.corners.edit();
    for (std::size_t i = 0; i < own.corners.size(); ++i)
      corners[start.corners + i] = DotId(start.dots + targets[own.corners[i]]);
    for (const DotId dot : own.dot_ids()) {
      if (targets[dot] != dot) welded_away.emplace_back(start.dots + dot);
    }
  }
  return !welded_away.empty();
}

}  // namespace ved::ops
