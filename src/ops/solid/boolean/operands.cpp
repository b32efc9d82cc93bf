#include "ops/solid/boolean/operands.hpp"

#include "ops/solid/boolean/lids.hpp"
#include "ops/solid/remesh/border_edges.hpp"
#include "ops/solid/shells.hpp"
#include "ops/tidy/coincident.hpp"
#include "ops/tidy/doubles.hpp"
#include "ved/geometry/predicates.hpp"
#include "ved/geometry/triangulator.hpp"
#include "ved/model/adjacency.hpp"
#include "ved/model/measure.hpp"
#include "ved/model/mesh_builder.hpp"
#include "ved/ops/parts.hpp"
#include "ved/ops/transform.hpp"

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

Operands::Operands(std::span<const Mesh> meshes, Holes holes, Progress* progress)
    : mesh(joined_meshes(meshes, starts)), lattice(bounds(mesh)) {
  for (const Mesh& own : meshes) {
    has_shapes.push_back(static_cast<char>(!own.layers.empty()));
    layers.push_back(own.layers);
  }
  dots.reserve(mesh.dot_count());
  for (const Vec3& position : watched(mesh.dots, progress)) dots.push_back(lattice.snap(position));
  link(progress);
  if (open_sides_.empty()) return;
  Phase mending(progress);
  if (weld_open_shells(progress)) link(mending);
  if (holes == Holes::stay_open) return;
  if (turn_stray_faces(mending)) link(mending);
  if (split_at_fins(add_lids(progress))) {
    link(mending);
    add_lids(progress);
  }
  if (is_lid(PolygonId(mesh.polygon_count() - 1))) link(mending);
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
    std::uint32_t group;
    TriangleSide side;
  };
  Buckets<Use> uses(dots.size(), [&](const auto& put) {
    for (const TriangleId id : watched(IdRange<TriangleId>(triangles.size()), progress)) {
      for (int i = 0; i < 3; ++i) {
        const Edge edge = Edge::between(triangles[id][i], triangles[id][(i + 1) % 3]);
        put(edge.a,
            {edge.b, groups_.empty() ? 0 : groups_[polygons[id]], TriangleSide(3 * id + i)});
      }
    }
  });
  across.assign(3 * triangles.size(), {});
  open_sides_.clear();
  DisjointSets<TriangleId> sets(triangles.size());
  std::vector<TriangleId> tangles;
  for (const DotId dot : watched(mesh.dot_ids(), progress, 0.5, 0.9)) {
    const std::span<Use> around = uses[dot];
    const auto edge_of = [](const Use& use) {
      return std::uint64_t{use.far.value} << 32 | use.group;
    };
    std::ranges::sort(around, {}, edge_of);
    for (auto first = around.begin(), last = first; first != around.end(); first = last) {
      const TriangleId triangle(first->side / 3);
      int balance = 0;
      for (; last != around.end() && edge_of(*last) == edge_of(*first); ++last) {
        balance += triangles[last->side / 3][last->side % 3] == dot ? 1 : -1;
        if (last != first) sets.join(triangle, TriangleId(last->side / 3));
      }
      for (int i = 0; i < std::abs(balance); ++i) {
        open_sides_.push_back({balance > 0 ? Arrow{dot, first->far} : Arrow{first->far, dot},
                               triangle, last - first == 1});
      }
      if (balance != 0 || last - first != 2) {
        tangles.push_back(triangle);
      } else {
        across[first[0].side] = first[1].side;
        across[first[1].side] = first[0].side;
      }
    }
  }
  find_shells(sets, tangles, progress);
}

void Operands::find_shells(DisjointSets<TriangleId>& sets, std::span<const TriangleId> tangles,
                           Progress* progress) {
  shells.clear();
  shell_ids.resize(triangles.size());
  std::vector<Vec2> volumes;  // With and without signs.
  std::size_t operand = 0;
  for (const TriangleId id : watched(IdRange<TriangleId>(triangles.size()), progress)) {
    const TriangleId root = sets.root(id);
    shell_ids[id] = root == id ? ShellId(shells.size()) : shell_ids[root];
    if (root == id) {
      while (polygons[id] >= starts[operand + 1].polygons) ++operand;
      shells.push_back({operand});
      volumes.emplace_back(0);
    }
    if (is_lid(polygons[id])) shells[shell_ids[id]].has_lids = true;
    const auto corner = [&](int i) {
      return Vec3(dots[triangles[id][i]] - dots[triangles[root][0]]);
    };
    const double volume = glm::dot(corner(0), glm::cross(corner(1), corner(2)));
    volumes[shell_ids[id]] += Vec2(volume, glm::dot(corner(0), corner(0)) * 1e-3);
  }
  for (const TriangleId triangle : tangles) shells[shell_ids[triangle]].tangled = true;
  for (const OpenSide& side : open_sides_) shells[shell_ids[side.triangle]].open = true;
  for (std::size_t i = 0; i < shells.size(); ++i) {
    OperandShell& shell = shells[i];
    if (!shell.open && std::abs(volumes[i].x) > volumes[i].y)
      shell.facing = volumes[i].x > 0 ? 1 : -1;
    if (shell.has_lids && shell.facing == 0) shell.open = true;
    // Lids may cross their shell, which must not cut it.
    shell.tangled = !shell.open && !shell.has_lids && (shell.tangled || shell.facing == 0);
  }
}

Edges Operands::open_edges() const {
  Edges edges;
  edges.reserve(open_sides_.size());
  for (const OpenSide& side : open_sides_) edges.push_back(side.arrow.edge());
  return sorted(std::move(edges));
}

Polygons Operands::open_faces() const {
  Marks open(mesh.polygon_count());
  for (const TriangleId id : IdRange<TriangleId>(triangles.size())) {
    if (shell_of(id).open) open[polygons[id]] = 1;
  }
  return marked<PolygonId>(open);
}

bool Operands::weld_open_shells(const Progress* progress) {
  const Dots open = dots_of(mesh, open_faces());
  for (std::size_t operand = 0; operand + 1 < starts.size(); ++operand) {
    const Dots own(std::ranges::lower_bound(open, DotId(starts[operand].dots)),
                   std::ranges::lower_bound(open, DotId(starts[operand + 1].dots)));
    if (own.empty()) continue;
    const Dots targets = merge_targets(mesh, own, lattice.tolerance(), progress);
    std::ranges::copy_if(own, std::back_inserter(welded_away),
                         [&](DotId dot) { return targets[dot] != dot; });
    std::vector<DotId>& corners = mesh.corners.edit();
    for (std::size_t i = starts[operand].corners; i < starts[operand + 1].corners; ++i)
      corners[i] = targets[corners[i]];
  }
  return !welded_away.empty();
}

bool Operands::turn_stray_faces(Progress* progress) {
  if (std::ranges::all_of(open_sides_, &OpenSide::is_alone)) return false;
  turned = orientation_of(mesh, Doubles(mesh, progress), open_faces(), progress).against_shell;
  flip(mesh, turned);
  return !turned.empty();
}

/// Returns the open shells that are too far from closed.
Marks Operands::add_lids(const Progress* progress) {
  // A box without a floor is a solid. A dome, a short tube and anything flatter are sheets.
  constexpr double most_lid_share = 0.25;
  struct Gaps {
    std::vector<Arrow> rims;
    double area = 0;
    bool has_border = false;
    PolygonId face;
  };
  std::vector<Gaps> gaps(shells.size());
  for (const OpenSide& side : open_sides_) {
    Gaps& own = gaps[shell_ids[side.triangle]];
    own.rims.push_back(side.arrow);
    own.has_border = own.has_border || side.is_alone;
    own.face = polygons[side.triangle];
  }
  for (const TriangleId id : watched(IdRange<TriangleId>(triangles.size()), progress)) {
    if (shell_of(id).open)
      gaps[shell_ids[id]].area += glm::length(area_vector({mesh.dots.span(), triangles[id]}));
  }
  Marks sheets(shells.size());
  for (const ShellId id : watched(IdRange<ShellId>(shells.size()), progress)) {
    Gaps& own = gaps[id];
    if (own.rims.empty()) continue;
    // Without a border, `ved info` calls a shell closed.
    const double most =
        own.has_border ? most_lid_share * own.area : std::numeric_limits<double>::infinity();
    const auto lids = lids_over(mesh.dots.span(), std::move(own.rims), most, progress);
    sheets[id] = static_cast<char>(!lids);
    for (const Triangle& lid : lids.value_or(std::vector<Triangle>())) {
      add_polygon(mesh, {lid.begin(), lid.end()}, {});
      if (!groups_.empty()) groups_.push_back(groups_[own.face]);
    }
  }
  return sheets;
}

/// A large sheet that hangs on an edge of a solid must not make a sheet of both. So the sheets
/// come apart wherever more than two faces meet.
bool Operands::split_at_fins(const Marks& sheets) {
  const auto is_fin = [&](const OpenSide& side) {
    return !side.is_alone && sheets[shell_ids[side.triangle]];
  };
  if (std::ranges::none_of(open_sides_, is_fin)) return false;
  DisjointSets<PolygonId> patches(mesh.polygon_count());
  for (const TriangleSide side : IdRange<TriangleSide>(across.size())) {
    if (across[side].valid()) patches.join(polygons[side / 3], polygons[across[side] / 3]);
  }
  groups_.assign(mesh.polygon_count(), 0);
  for (const TriangleId id : IdRange<TriangleId>(triangles.size())) {
    if (sheets[shell_ids[id]]) groups_[polygons[id]] = 1 + patches.root(polygons[id]);
  }
  return true;
}

}  // namespace ved::ops
