#include "ops/solid/boolean/arrangement.hpp"

#include "ops/disjoint_sets.hpp"
#include "ved/model/adjacency.hpp"

namespace ved::ops {
namespace {

bool shells_interact(const OperandShell& first, const OperandShell& second) {
  return first.operand != second.operand || (!first.open && !second.open);
}

bool corners_meet(const Operands& operands, TriangleId first, TriangleId second) {
  for (const DotId one : operands.triangles[first]) {
    for (const DotId other : operands.triangles[second]) {
      const LatticePoint gap = glm::abs(operands.dots[one] - operands.dots[other]);
      if (std::max({gap.x, gap.y, gap.z}) <= Lattice::tolerance_steps) return true;
    }
  }
  return false;
}

}  // namespace

Arrangement::Arrangement(const Operands& all, const ShellTrees& all_trees, Flush how_flush,
                         Progress* progress)
    : operands(all),
      flush(how_flush),
      trees(all_trees),
      points(all.dots),
      cut(marks_of(all.triangles.size(), trees.flattened())),
      grazed(all.triangles.size()),
      triangle_count_(all.triangles.size()),
      across_(all.across) {
  report(progress, 0.3);
  carve(find_contacts(progress), progress);
}

std::vector<Contact> Arrangement::find_contacts(Progress* progress) {
  // Where faces only count as flush, no exact contact need mark the rim of their overlap.
  const auto set_apart = [&](TriangleId id) {
    grazed[id] = 1;
    for (std::size_t side = 3 * id; side < 3 * id + 3; ++side) {
      const TriangleSide other = std::exchange(across_[side], {});
      if (!other.valid()) continue;
      across_[other] = {};
      grazed[other / 3] = 1;
    }
  };
  ContactFinder finder(points, operands.triangles);
  for (const ShellId first : IdRange<ShellId>(operands.shells.size())) {
    for (const ShellId second : trees.shells_near(first)) {
      if (second < first || (first == second && !operands.shells[first].tangled) ||
          !shells_interact(operands.shells[first], operands.shells[second]))
        continue;
      trees.pairs(first, second, [&](TriangleId one, TriangleId other) {
        stop_if_canceled(progress);
        if (finder.meet(one, other, flush)) {
          set_apart(one);
          set_apart(other);
        } else if (first != second && corners_meet(operands, one, other)) {
          grazed[one] = grazed[other] = 1;
        }
      });
    }
  }
  crossings_ = finder.crossings();
  return finder.contacts();
}

void Arrangement::carve(const std::vector<Contact>& contacts, Progress* progress) {
  const Buckets<Contact> contacts_of(triangle_count_, [&](const auto& put) {
    for (const Contact& contact : watched(contacts, progress)) put(contact.triangle, contact);
  });
  Carver carver(points, operands.triangles);
  std::unordered_map<std::uint32_t, std::vector<FragmentSide>> borders;
  for (const TriangleId id : IdRange<TriangleId>(triangle_count_)) {
    if (contacts_of[id].empty()) continue;
    report(progress, 0.5 + 0.2 * id / triangle_count_);
    cut[id] = 1;
    carver.carve(id, contacts_of[id], fragments);
    for (int side = 0; side < 3; ++side) borders[3 * id + side] = carver.along(side);
  }

  DisjointSets<Cell> sets(cell_count());
  for (const TriangleSide side : watched(IdRange<TriangleSide>(across_.size()), progress)) {
    const TriangleSide other = across_[side];
    if (other < side && !cut[side / 3] && !cut[other / 3])
      sets.join(Cell(side / 3), Cell(other / 3));
  }
  for (const FragmentId id : watched(IdRange<FragmentId>(fragments.size()), progress)) {
    for (int side = 0; side < 3; ++side) {
      if (fragments[id].neighbors[side] < id && !fragments[id].cutters[side].valid())
        sets.join(cell_of(id), cell_of(fragments[id].neighbors[side]));
    }
  }
  const auto is_free = [&](const FragmentSide& at) {
    return !fragments[at.fragment].cutters[at.side].valid();
  };
  for (const auto& [side, own] : watched(borders, progress)) {
    const TriangleSide other = across_[side];
    if (!other.valid()) continue;
    if (!cut[other / 3] && own.size() == 1 && is_free(own[0]))
      sets.join(cell_of(own[0].fragment), Cell(other / 3));
    const auto facing = borders.find(other);
    if (facing == borders.end() || facing->second.size() != own.size()) continue;
    for (std::size_t i = 0; i < own.size(); ++i) {
      const FragmentSide& opposite = facing->second[own.size() - 1 - i];
      if (is_free(own[i]) && is_free(opposite))
        sets.join(cell_of(own[i].fragment), cell_of(opposite.fragment));
    }
  }
  patches.reserve(cell_count());
  for (const Cell cell : watched(IdRange<Cell>(cell_count()), progress))
    patches.push_back(sets.root(cell));
}

std::vector<Vec3> Arrangement::new_positions() const {
  return positions_of_new(points, crossings_, operands.lattice, operands.mesh.dots.span());
}

}  // namespace ved::ops
