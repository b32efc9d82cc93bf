#include "ops/solid/boolean/arrangement.hpp"

#include "ops/disjoint_sets.hpp"
#include "ops/solid/boolean/nudge.hpp"
#include "ved/model/adjacency.hpp"

namespace ved::ops {
namespace {

bool shells_interact(const OperandShell& first, const OperandShell& second) {
  return first.operand != second.operand || (!first.open && !second.open);
}

}  // namespace

Arrangement::Arrangement(Operands& all, Boolean operation, Progress* progress)
    : operands(all),
      trees(all),
      points(all.dots),
      cut(marks_of(all.triangles.size(), trees.flattened())),
      triangle_count_(all.triangles.size()) {
  report(progress, 0.3);
  carve(find_contacts(all, operation, progress), progress);
}

std::vector<Contact> Arrangement::find_contacts(Operands& movable, Boolean operation,
                                                Progress* progress) {
  constexpr int most_nudges = 3;
  for (int round = 0;; ++round) {
    points = ExactPoints(operands.dots);
    ContactFinder finder(points, operands.triangles);
    std::vector<FlushPair> flush;
    for (const ShellId first : IdRange<ShellId>(operands.shells.size())) {
      for (const ShellId second : trees.shells_near(first)) {
        if (second < first || (first == second && !operands.shells[first].tangled) ||
            !shells_interact(operands.shells[first], operands.shells[second]))
          continue;
        trees.pairs(first, second, [&](TriangleId one, TriangleId other) {
          stop_if_canceled(progress);
          const Alignment alignment = finder.meet(one, other);
          if (alignment != Alignment::none && first != second)
            flush.push_back({one, other, alignment == Alignment::coplanar});
        });
      }
    }
    if (round < most_nudges &&
        nudge_apart(movable, flush, operation, round == 0 ? ExactPairs::stay : ExactPairs::move)) {
      trees = ShellTrees(operands);
      cut = marks_of(triangle_count_, trees.flattened());
      continue;
    }
    crossings_ = finder.crossings();
    return finder.contacts();
  }
}

void Arrangement::carve(const std::vector<Contact>& contacts, Progress* progress) {
  const Buckets<Contact> contacts_of(triangle_count_, [&](const auto& put) {
    for (const Contact& contact : contacts) put(contact.triangle, contact);
  });
  Carver carver(points, operands.triangles);
  std::unordered_map<std::uint32_t, std::vector<ShardSide>> borders;
  for (const TriangleId id : IdRange<TriangleId>(triangle_count_)) {
    if (contacts_of[id].empty()) continue;
    report(progress, 0.5 + 0.2 * id / triangle_count_);
    cut[id] = 1;
    carver.carve(id, contacts_of[id], shards);
    for (int side = 0; side < 3; ++side) borders[3 * id + side] = carver.along(side);
  }

  DisjointSets<Cell> sets(cell_count());
  for (const TriangleSide side : IdRange<TriangleSide>(operands.across.size())) {
    const TriangleSide other = operands.across[side];
    if (other < side && !cut[side / 3] && !cut[other / 3]) sets.join(Cell(side / 3), Cell(other / 3));
  }
  for (const ShardId id : IdRange<ShardId>(shards.size())) {
    for (int side = 0; side < 3; ++side) {
      if (shards[id].neighbors[side] < id && !shards[id].cutters[side].valid())
        sets.join(cell_of(id), cell_of(shards[id].neighbors[side]));
    }
  }
  const auto is_free = [&](const ShardSide& at) { return !shards[at.shard].cutters[at.side].valid(); };
  for (const auto& [side, own] : borders) {
    const TriangleSide other = operands.across[side];
    if (!other.valid()) continue;
    if (!cut[other / 3] && own.size() == 1 && is_free(own[0]))
      sets.join(cell_of(own[0].shard), Cell(other / 3));
    const auto facing = borders.find(other);
    if (facing == borders.end() || facing->second.size() != own.size()) continue;
    for (std::size_t i = 0; i < own.size(); ++i) {
      const ShardSide& opposite = facing->second[own.size() - 1 - i];
      if (is_free(own[i]) && is_free(opposite)) sets.join(cell_of(own[i].shard), cell_of(opposite.shard));
    }
  }
  patches.reserve(cell_count());
  for (const Cell cell : IdRange<Cell>(cell_count())) patches.push_back(sets.root(cell));
}

std::vector<Vec3> Arrangement::new_positions() const {
  return positions_of_new(points, crossings_, operands.lattice, operands.mesh.dots.span());
}

}  // namespace ved::ops
