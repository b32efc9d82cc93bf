#include "ops/tidy/coincident.hpp"

#include <algorithm>
#include <bit>

#include "ved/model/measure.hpp"
#include "ved/model/posing.hpp"

namespace ved::ops {
namespace {

/// A mean of the rest shape and all others. Dots that stay near each other are near in it, and
/// those that only start in one place, as sparks do, mostly are not.
SharedArray<Vec3> mean_pose(const Mesh& mesh) {
  Blend blend;
  for (std::uint32_t shape = 0; shape < mesh.shapes().size(); ++shape)
    blend[shape] = 0.9 / static_cast<double>(mesh.shapes().size());
  return shaped_dots(mesh, blend);
}

/// Files hold offsets as 32-bit floats, so equal ones may differ by this share of their length.
constexpr double offset_noise = 1e-6;

double longest_offset(const Mesh& mesh) {
  double squared = 0;
  for (const SharedArray<Vec3>& shape : mesh.shapes()) {
    for (const Vec3& offset : shape) squared = std::max(squared, glm::dot(offset, offset));
  }
  return std::sqrt(squared);
}

/// A spatial hash of dots that lie more than `distance` apart, so that no cell holds many.
class DotGrid {
 public:
  DotGrid(const Mesh& mesh, std::size_t capacity, double distance)
      : mesh_(mesh),
        mean_pose_(mean_pose(mesh)),
        positions_(mean_pose_.span()),
        distance_(distance),
        reach_(distance + offset_noise * longest_offset(mesh)),
        slots_(std::bit_ceil(capacity + 1)),
        next_in_slot_(mesh.dot_count()) {
    // Cells much wider than the reach mean that most searches look into only one.
    const Bounds box = bounds(Mesh{.dots = mean_pose_});
    const double width = std::max({20 * reach_, 1e-12 * glm::length(box.size()), 1e-100});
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

  DotId nearest_to(DotId seeker) const {
    const Vec3& point = positions_[seeker];
    const Cell low = cell_of(point - reach_);
    const Cell high = cell_of(point + reach_);
    DotId nearest;
    double least = distance_ * distance_;
    for (Cell cell = low; cell.x <= high.x; ++cell.x) {
      for (cell.y = low.y; cell.y <= high.y; ++cell.y) {
        for (cell.z = low.z; cell.z <= high.z; ++cell.z) {
          for (DotId dot = first_in(cell); dot.valid(); dot = next_in_slot_[dot]) {
            const Vec3 gap = mesh_.dots[dot] - mesh_.dots[seeker];
            if (glm::dot(gap, gap) > least || !stay_together(dot, seeker)) continue;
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

  bool stay_together(DotId one, DotId other) const {
    return mesh_.layers.stay_within(one, other, mesh_.dots[one] - mesh_.dots[other], reach_);
  }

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

  const Mesh& mesh_;
  SharedArray<Vec3> mean_pose_;
  std::span<const Vec3> positions_;
  double distance_;
  double reach_;  ///< In shapes.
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
    const DotId near = staying.nearest_to(dot);
    if (near.valid()) {
      targets[dot] = near;
    } else {
      staying.insert(dot);
    }
  }
  return targets;
}

}  // namespace ved::ops
