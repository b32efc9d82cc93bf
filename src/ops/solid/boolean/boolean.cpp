#include "ved/ops/boolean.hpp"

#include "ops/solid/boolean/assembly.hpp"
#include "ops/solid/boolean/shell_plan.hpp"
#include "ved/model/measure.hpp"
#include "ved/model/mesh_builder.hpp"
#include "ved/ops/parts.hpp"
#include "ved/ops/shape_keys.hpp"
#include "ved/ops/transform.hpp"

// A mesh arrangement (Zhou, Grinspun, Zorin and Jacobson, 2016): triangles are cut exactly where
// they touch, and winding numbers tell which parts bound the result. Only the polygons that were
// touched are then put together again.
//
// The arithmetic is exact, but the input is not: no coordinates put two sloping faces exactly in
// one plane. An exact cut would leave a film between them, so faces within a tolerance count as
// flush. That is not always consistent, and so the result is checked. There are up to three
// attempts:
//
// 1. Shells are taken not to cross themselves, which spares most of the work.
// 2. If that left a gap, each shell is cut against itself too.
// 3. If there still is one, some detail is as fine as the tolerance, and nothing counts as flush.

namespace ved::ops {
namespace {

/// In the numbers that the mesh had before it was welded.
Edges open_edges_of(const Operands& operands, std::size_t operand, const Mesh& own) {
  const DotId* welded = operands.mesh.corners.data() + operands.starts[operand].corners;
  const Edges all = operands.open_edges();
  Edges open;
  for (const PolygonId id : own.polygon_ids()) {
    std::size_t from = own.starts[id + 1] - 1;
    for (std::size_t to = own.starts[id]; to < own.starts[id + 1]; from = to++) {
      if (std::ranges::binary_search(all, Edge::between(welded[from], welded[to]), std::less()))
        open.push_back(Edge::between(own.corners[from], own.corners[to]));
    }
  }
  return sorted(std::move(open));
}

/// A stray face is no harm, but most of the surface must bound a solid.
void require_insides(const Operands& operands, std::span<const Mesh> meshes, Boolean operation) {
  const auto is_sheet = [](const OperandShell& shell) { return shell.facing == 0; };
  std::vector<double> solid_surplus(meshes.size());
  if (std::ranges::none_of(operands.shells, is_sheet)) {
    for (const OperandShell& shell : operands.shells) solid_surplus[shell.operand] = 1;
  } else {
    for (const TriangleId id : IdRange<TriangleId>(operands.triangles.size())) {
      const OperandShell& shell = operands.shell_of(id);
      const double area =
          glm::length(area_vector({operands.mesh.dots.span(), operands.triangles[id]}));
      if (!is_sheet(shell)) solid_surplus[shell.operand] += area;
      if (shell.open && operation != Boolean::unite) solid_surplus[shell.operand] -= area;
    }
  }
  for (std::size_t i = operation == Boolean::unite ? 0 : 1; i < meshes.size(); ++i) {
    if (solid_surplus[i] <= 0) throw NoInside(i, open_edges_of(operands, i, meshes[i]));
  }
}

void require_like_sizes(const Operands& operands, std::span<const Mesh> meshes) {
  for (const Mesh& mesh : meshes) {
    const double size = glm::length(bounds(mesh).size());
    if (size > 0 && size < 1000 * operands.lattice.tolerance())
      fail("an object is too small beside the others, or too far from them");
  }
}

/// Whether each side of the solids' faces has one that runs against it, by a sum of hashes. Where
/// a solid had holes before, there is no telling.
bool solids_are_closed(const Operands& operands, const Combination& result) {
  const std::vector<OperandShell>& shells = operands.shells;
  if (std::ranges::any_of(shells,
                          [](const OperandShell& shell) { return shell.has_lids && !shell.open; }))
    return true;
  Marks open(operands.mesh.polygon_count());
  for (const TriangleId id : IdRange<TriangleId>(
           std::ranges::any_of(shells, &OperandShell::open) ? operands.triangles.size() : 0))
    open[operands.polygons[id]] = static_cast<char>(operands.shell_of(id).open);
  std::uint64_t sum = 0;
  for (const PolygonId id : result.mesh.polygon_ids()) {
    if (open[result.sources[id]]) continue;
    DotId from = result.mesh.polygon(id).back();
    for (const DotId to : result.mesh.polygon(id)) {
      std::uint64_t hash = Edge::between(from, to).key() * 0x9e3779b97f4a7c15;
      hash *= hash >> 29 | 1;
      if (from != to) sum += from < to ? hash : -hash;
      from = to;
    }
  }
  return sum == 0;
}

Combination combination_of(const Operands& operands, const ShellTrees& trees, Boolean operation,
                           Facing facing, Flush flush, Progress* progress) {
  Combination result{.mesh = operands.mesh, .faces_inward = facing == Facing::inward};
  const Arrangement arrangement(operands, trees, flush, progress);
  report(progress, 0.7);
  Remesher remesher(result.mesh, operands.lattice.tolerance(), progress);
  assemble(arrangement, operation, facing, remesher, progress);
  report(progress, 0.8);
  result.sources = remesher.apply(Remesher::OldDots::thin_out).sources;
  return result;
}

/// An operand gets the layers that it lacks from the nearest surface that takes part in the cut.
void ride_along(Operands& operands, const ShellPlan& plan, Progress* progress) {
  for (std::size_t rider = 0; rider < operands.layers.size(); ++rider) {
    Mesh givers = operands.mesh;
    givers.layers = givers.layers.missing_from(operands.layers[rider]);
    if (givers.layers.empty()) continue;
    Marks gives;
    for (const DotLayers& own : operands.layers)
      gives.push_back(static_cast<char>(!own.missing_from(operands.layers[rider]).empty()));
    std::array<Polygons, 2> faces;  // Touched, and not.
    for (const TriangleId id : IdRange<TriangleId>(operands.triangles.size())) {
      if (gives[operands.shell_of(id).operand])
        faces[plan.untouched[operands.shell_ids[id]] ? 1 : 0].push_back(operands.polygons[id]);
    }
    const Dots dots = ids_where<DotId>(operands.starts[rider + 1].dots, [&](DotId dot) {
      return dot >= operands.starts[rider].dots;
    });
    take_layers(operands.mesh, dots,
                extract(givers, {}, sorted(faces[faces[0].empty() ? 1 : 0]), progress), progress);
  }
}

Combination in_one_pass(Operands& operands, const ShellTrees& trees, const ShellPlan& plan,
                        Boolean operation, Progress* progress) {
  ride_along(operands, plan, Phase(progress));
  bool trims = false;
  for (const ShellId id : IdRange<ShellId>(operands.shells.size())) {
    OperandShell& shell = operands.shells[id];
    trims = trims || (shell.open && shell.operand == 0 && !plan.untouched[id]);
    // As a mere surface, it is neither turned, nor joined to others, nor resolved where it crosses.
    if (plan.untouched[id]) shell = {.operand = shell.operand, .open = true};
  }
  const Facing facing = plan.faces_inward ? Facing::inward : Facing::outward;
  for (const Flush flush : {Flush::but_for_rounding, Flush::but_for_rounding, Flush::exactly}) {
    Combination result = combination_of(operands, trees, operation, facing, flush, progress);
    if (!solids_are_closed(operands, result)) {
      for (OperandShell& shell : operands.shells) shell.tangled = !shell.open;
      continue;
    }
    result.trimmed_surface = trims;
    if (operands.turned.empty()) return result;
    flip(result.mesh, ids_where<PolygonId>(result.sources.size(), [&](PolygonId id) {
           return std::ranges::binary_search(operands.turned, result.sources[id]);
         }));
    return result;
  }
  fail("the result would have a gap, as some detail is too fine; move an object a little");
}

Combination in_passes(std::span<const Mesh> meshes, Operands& operands, Boolean operation,
                      Progress* progress);

/// The boolean of only the polygons of one pass, and of the cutters. Loose dots go with the first.
Combination one_of_the_passes(std::span<const Mesh> meshes,
                              std::span<const std::uint32_t> pass_by_polygon, std::uint32_t pass,
                              Boolean operation, Progress* progress) {
  std::vector<Mesh> parts;
  Polygons sources;
  std::size_t first = 0;
  for (const Mesh& mesh : meshes) {
    const bool is_cutter = !parts.empty() && operation != Boolean::unite;
    const Polygons own = ids_where<PolygonId>(mesh.polygon_count(), [&](PolygonId id) {
      return is_cutter || pass_by_polygon[first + id] == pass;
    });
    const Marks used = used_dots(mesh);
    const Dots loose =
        ids_where<DotId>(pass == 0 ? used.size() : 0, [&](DotId dot) { return !used[dot]; });
    parts.push_back(is_cutter ? mesh : extract(mesh, loose, own, Phase(progress)));
    for (const PolygonId id : own) sources.emplace_back(first + id);
    first += mesh.polygon_count();
  }
  Operands operands(parts, Operands::Holes::get_lids, Phase(progress, 0, 0.2));
  Combination result = in_passes(parts, operands, operation, progress);
  for (PolygonId& source : result.sources) source = sources[source];
  return result;
}

Combination in_passes(std::span<const Mesh> meshes, Operands& operands, Boolean operation,
                      Progress* progress) {
  report(progress, 0.2);
  const ShellTrees trees(operands, progress);
  const ShellPlan plan = plan_shells(operands, trees, operation, progress);
  if (plan.pass_count == 1) return in_one_pass(operands, trees, plan, operation, progress);

  std::vector<std::uint32_t> pass_by_polygon(operands.mesh.polygon_count());
  for (const TriangleId id : IdRange<TriangleId>(operands.triangles.size()))
    pass_by_polygon[operands.polygons[id]] = plan.passes[operands.shell_ids[id]];
  Combination all{.left_apart = plan.moves_apart};
  MeshBuilder joined;
  for (std::uint32_t pass = 0; pass < plan.pass_count; ++pass) {
    const double share = 0.8 / plan.pass_count;
    const Combination one =
        one_of_the_passes(meshes, pass_by_polygon, pass, operation,
                          Phase(progress, 0.2 + share * pass, 0.2 + share * (pass + 1)));
    joined.append(one.mesh);
    all.sources.insert(all.sources.end(), one.sources.begin(), one.sources.end());
    all.trimmed_surface = all.trimmed_surface || one.trimmed_surface;
    all.faces_inward = all.faces_inward || one.faces_inward;
  }
  all.mesh = joined.finish();
  return all;
}

}  // namespace

Combination combine(std::span<const Mesh> meshes, Boolean operation, Progress* progress) {
  if (meshes.empty()) return {};
  Operands operands(meshes, Operands::Holes::get_lids, Phase(progress, 0, 0.2));
  require_like_sizes(operands, meshes);
  require_insides(operands, meshes, operation);
  return in_passes(meshes, operands, operation, progress);
}

bool reaches_into(const Mesh& surface, const Mesh& solid, Progress* progress) {
  const std::array meshes{Mesh{surface.dots, surface.starts, surface.corners, surface.styles},
                          Mesh{solid.dots, solid.starts, solid.corners, solid.styles}};
  Operands operands(meshes, Operands::Holes::stay_open, Phase(progress, 0, 0.2));
  require_like_sizes(operands, meshes);
  require_insides(operands, meshes, Boolean::intersect);
  return in_passes(meshes, operands, Boolean::intersect, progress).mesh.polygon_count() > 0;
}

}  // namespace ved::ops
