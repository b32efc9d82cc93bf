#include "ops/tidy/coincident.hpp"

#include <algorithm>
#include <bit>

#include "ved/model/measure.hpp"

namespace ved::ops {
namespace {

/// A spatial hash of dots that lie more than `reach` apart, so that no cell holds many.
class DotGrid {
 public:
  DotGrid(const Mesh& mesh, std::size_t capacity, double reach)
      : positions_(mesh.dots.span()),
        reach_(reach),
        slots_(std::bit_ceil(capacity + 1)),
        next_in_slot_(mesh.dot_count()) {
    // Cells much wider than the reach mean that most searches look into only one.
    const Bounds box = bounds(mesh);
    const double width = std::max({20 * reach, 1e-12 * glm::length(box.size()), 1e-100});
    origin_ = box.min - 1.37 * width;
    cells_per_unit_ = 1 / width;
  }

  void insert(DotId dot) {
    const Address address = address_of(cell_of(positions_[dot]));
    slots_[address.slot].tags |= address.tag;
    next_in_slot_[dot] = std::exchange(slots_[address.slot].first, dot);
  }

  /// Slots are scattered over memory, so searches mostly wait for it unless told ahead.
  void expect(DotId dot) const {
    __builtin_prefetch(&slots_[address_of(cell_of(positions_[dot])).slot]);
  }

  DotId nearest_in_reach(const Vec3& point) const {
    const Cell low = cell_of(point - reach_);
    const Cell high = cell_of(point + reach_);
    DotId nearest;
    double least = reach_ * reach_;
    for (Cell cell = low; cell.x <= high.x; ++cell.x) {
      for (cell.y = low.y; cell.y <= high.y; ++cell.y) {
        for (cell.z = low.z; cell.z <= high.z; ++cell.z) {
          for (DotId dot = first_in(cell); dot.valid(); dot = next_in_slot_[dot]) {
            const Vec3 gap = positions_[dot] - point;
            if (glm::dot(gap, gap) > least) continue;
            least = glm::dot(gap, gap);
            nearest = dot;
          }
        }
      }
    }
    return nearest;
  }

 private:
  using Cell = glm::vec<3, std::int64_t>;

  /// Each cell sets one bit of its slot's tags, which spares most searches of an empty cell a walk
  /// through the dots of others.
  struct Slot {
    DotId first;
    std::uint32_t tags = 0;
  };
  struct Address {
    std::size_t slot;
    std::uint32_t tag;
  };

  DotId first_in(const Cell& cell) const {
    const Address address = address_of(cell);
    const Slot& slot = slots_[address.slot];
    return (slot.tags & address.tag) != 0 ? slot.first : DotId();
  }

  Cell cell_of(const Vec3& point) const { return {(point - origin_) * cells_per_unit_}; }

  Address address_of(const Cell& cell) const {
    std::uint64_t hash = 0;
    for (int axis = 0; axis < 3; ++axis) {
      hash = (hash ^ hash >> 31 ^ static_cast<std::uint64_t>(cell[axis])) * 0x9e3779b97f4a7c15;
    }
    return {hash >> 32 & (slots_.size() - 1), 1U << (hash >> 59)};
  }

  std::span<const Vec3> positions_;
  double reach_;
  Vec3 origin_{0};
  double cells_per_unit_ = 1;
  std::vector<Slot> slots_;
  Dots next_in_slot_;
};

}  // namespace

Dots merge_targets(const Mesh& mesh, const Dots& dots, double distance, const Progress* progress) {
  Dots targets = all_dots(mesh);
  DotGrid staying(mesh, dots.size(), distance);
  constexpr std::size_t lookahead = 16;
  for (std::size_t i = 0; i < dots.size(); ++i) {
    stop_if_canceled(progress);
    if (i + lookahead < dots.size()) staying.expect(dots[i + lookahead]);
    const DotId dot = dots[i];
    const DotId near = staying.nearest_in_reach(mesh.dots[dot]);
    if (near.valid()) {
      targets[dot] = near;
    } else {
      staying.insert(dot);
    }
  }
  return targets;
}

}  // namespace ved::ops
