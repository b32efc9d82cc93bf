#include "ved/ops/boolean.hpp"

#include "ops/solid/boolean/assembly.hpp"
#include "ved/model/measure.hpp"

// A mesh arrangement (Zhou, Grinspun, Zorin and Jacobson, 2016): triangles are cut exactly where
// they touch, and winding numbers tell which parts bound the result. Only the polygons that were
// touched are then put together again. A shell is taken not to cross itself, which spares most of
// the work, until a result that is not closed shows otherwise.

namespace ved::ops {
namespace {

/// In the numbers that the mesh had before it was welded.
Edges open_edges_of(const Operands& operands, std::size_t operand, const Mesh& own) {
  const DotId* welded = operands.mesh.corners.data() + operands.starts[operand].corners;
  Edges open;
  for (const PolygonId id : own.polygon_ids()) {
    std::size_t from = own.starts[id + 1] - 1;
    for (std::size_t to = own.starts[id]; to < own.starts[id + 1]; from = to++) {
      if (std::ranges::binary_search(operands.open_edges, Edge::between(welded[from], welded[to]),
                                     std::less()))
        open.push_back(Edge::between(own.corners[from], own.corners[to]));
    }
  }
  return sorted(std::move(open));
}

void require_insides(const Operands& operands, std::span<const Mesh> meshes, Boolean operation) {
  Marks holds_volume(meshes.size());
  Marks is_open(meshes.size());
  for (const OperandShell& shell : operands.shells) {
    if (shell.facing != 0) holds_volume[shell.operand] = 1;
    if (shell.open) is_open[shell.operand] = 1;
  }
  for (std::size_t i = operation == Boolean::unite ? 0 : 1; i < meshes.size(); ++i) {
    if (is_open[i] || !holds_volume[i]) throw NoInside(i, open_edges_of(operands, i, meshes[i]));
  }
}

void require_like_sizes(const Operands& operands, std::span<const Mesh> meshes) {
  for (const Mesh& mesh : meshes) {
    const double size = glm::length(bounds(mesh).size());
    if (size > 0 && size < 1000 * operands.lattice.tolerance())
      fail("an object is too small beside the others, or too far from them");
  }
}

/// Whether each side of the solids' faces has one that runs against it, by a sum of hashes.
bool solids_are_closed(const Operands& operands, const Combination& result) {
  Marks open(operands.mesh.polygon_count());
  for (const TriangleId id :
       IdRange<TriangleId>(operands.open_edges.empty() ? 0 : operands.triangles.size()))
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

Combination combination_of(const Operands& operands, Boolean operation, Flush flush,
                           Progress* progress) {
  Combination result{.mesh = operands.mesh, .trimmed_surface = !operands.open_edges.empty()};
  const Arrangement arrangement(operands, flush, progress);
  report(progress, 0.7);
  Patchwork patchwork(result.mesh, operands.lattice.tolerance(), progress);
  assemble(arrangement, operation, patchwork, progress);
  report(progress, 0.8);
  result.sources = patchwork.apply(Patchwork::OldDots::thin_out).sources;
  return result;
}

}  // namespace

Combination combine(std::span<const Mesh> meshes, Boolean operation, Progress* progress) {
  if (meshes.empty()) return {};
  Operands operands(meshes, Phase(progress, 0, 0.2));
  require_like_sizes(operands, meshes);
  require_insides(operands, meshes, operation);
  report(progress, 0.2);
  for (const Flush flush : {Flush::but_for_rounding, Flush::but_for_rounding, Flush::exactly}) {
    Combination result = combination_of(operands, operation, flush, progress);
    if (solids_are_closed(operands, result)) return result;
    for (OperandShell& shell : operands.shells) shell.tangled = !shell.open;
  }
  fail("the result would have a gap, as some detail is too fine; move an object a little");
}

}  // namespace ved::ops
