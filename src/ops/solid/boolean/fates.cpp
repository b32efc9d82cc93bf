#include "ops/solid/boolean/fates.hpp"

#include <map>

// All cells of a patch share their fate, so one ray settles it. The triangles that the ray passes
// add up to each operand's winding number in front of the patch, and those that it starts in give
// the one behind. A place is inside an operand where that number is not zero.

namespace ved::ops {
namespace {

/// Whether a ray along an axis passes within a triangle's sides. One that grazes a side counts as
/// moved aside by a hair, so that it meets just one of two neighbors.
bool ray_is_within(const ExactPoints& points, const Triangle& corners, int facing,
                   const Centroid& start, int axis) {
  for (int i = 0; i < 3; ++i) {
    const LatticePlane wall =
        wall_along(axis, points.dot(corners[(i + 1) % 3]), points.dot(corners[i]));
    int side = start.side_of(wall);
    for (int step = 1; side == 0 && step < 3; ++step)
      side = sign_of(wall.normal[(axis + step) % 3]);
    if (side != facing) return false;
  }
  return true;
}

class PatchJudge {
 public:
  PatchJudge(const Arrangement& arrangement, Boolean operation, TriangleId id,
             const Triangle& sample)
      : operands_(arrangement.operands), operation_(operation), id_(id) {
    const ExactPoints& points = arrangement.points;
    const LatticePlane own_plane = points.plane(operands_.triangles[id]);
    const int axis = own_plane.axis();
    const int forward = sign_of(own_plane.normal[axis]);
    const OperandShell& own = operands_.shell_of(id);
    if (!own.tangled && !own.open) {
      windings_[own.operand] = own.facing > 0 ? Windings{0, 1} : Windings{-1, 0};
      layers_.push_back({id, true});
    }

    const Centroid start(points, sample);
    const ShellId known = own.tangled ? ShellId() : operands_.shell_ids[id];
    for (const TriangleId other : arrangement.trees.along_ray(start.rough(), axis, known)) {
      const Triangle& corners = operands_.triangles[other];
      const LatticePlane plane = points.plane(corners);
      const int facing = sign_of(plane.normal[axis]);
      if (facing == 0 || operands_.shell_of(other).open ||
          !ray_is_within(points, corners, facing, start, axis))
        continue;
      const bool is_flush = arrangement.flush == Flush::but_for_rounding &&
                            are_flush(points, operands_.triangles[id], corners);
      const int side = is_flush ? 0 : start.side_of(plane) * facing;
      if (side > 0) continue;
      Windings& sum = windings_[operands_.shell_of(other).operand];
      if (side < 0 || forward < 0) sum[front] += facing;
      if (side < 0 || forward > 0) sum[back] += facing;
      if (side == 0 && !operands_.is_lid(operands_.polygons[other]))
        layers_.push_back({other, facing == forward});
    }
  }

  Fate fate(Facing facing) const {
    const OperandShell& own = operands_.shell_of(id_);
    if (own.open || windings_.at(own.operand) == Windings{0, 0})
      return keeps_sheet(own.operand) ? Fate::kept : Fate::dropped;
    const bool solid_behind = is_solid(back);
    if (solid_behind == is_solid(front)) return Fate::dropped;
    const bool faces_right = solid_behind == (facing == Facing::outward);
    // Of the triangles that lie here, the first that faces the right way stands for all.
    const auto rank = [&](const Layer& layer) {
      const OperandShell& shell = operands_.shell_of(layer.triangle);
      const bool lines_cut = operation_ == Boolean::subtract && shell.operand > 0;
      return std::tuple(
          windings_.at(shell.operand) == Windings{0, 0},
          (layer.agrees == (shell.operand == 0 ? faces_right : solid_behind)) == lines_cut,
          operands_.shell_ids[layer.triangle], layer.triangle);
    };
    if (std::ranges::min(layers_, {}, rank).triangle != id_) return Fate::dropped;
    return faces_right ? Fate::kept : Fate::flipped;
  }

 private:
  enum Place { front, back };
  using Windings = std::array<int, 2>;

  struct Layer {
    TriangleId triangle;
    bool agrees = true;  ///< It faces as the patch does.
  };

  std::size_t operand_count() const { return operands_.starts.size() - 1; }

  bool is_solid(Place place) const {
    const std::size_t holders =
        std::ranges::count_if(windings_, [&](const auto& one) { return one.second[place] != 0; });
    if (operation_ == Boolean::unite) return holders > 0;
    if (operation_ == Boolean::intersect) return holders == operand_count();
    return holders == 1 && windings_.contains(0) && windings_.at(0)[place] != 0;
  }

  /// For an open or two-sided surface. What lies in a solid's face counts as inside it.
  bool keeps_sheet(std::size_t operand) const {
    const std::size_t holders = std::ranges::count_if(windings_, [&](const auto& one) {
      return one.first != operand && one.second != Windings{0, 0};
    });
    if (operation_ != Boolean::unite && operand > 0) return false;
    return holders == (operation_ == Boolean::intersect ? operand_count() - 1 : 0);
  }

  const Operands& operands_;
  Boolean operation_;
  TriangleId id_;
  std::map<std::size_t, Windings> windings_;  ///< By operand.
  std::vector<Layer> layers_;
};

}  // namespace

std::vector<Fate> fates_of(const Arrangement& arrangement, Boolean operation, Facing facing,
                           Progress* progress) {
  using Cell = Arrangement::Cell;
  const std::vector<Triangle>& triangles = arrangement.operands.triangles;
  const auto shard_of = [&](Cell cell) {
    return cell < triangles.size() ? Shard{TriangleId(cell), triangles[cell]}
                                   : arrangement.shards[cell - triangles.size()];
  };
  const IdRange<Cell> cells(arrangement.cell_count());
  std::vector<std::pair<float, Cell>> largest(arrangement.cell_count(), {-1, {}});
  for (const Cell cell : watched(cells, progress)) {
    if (cell < triangles.size() && arrangement.cut[cell]) continue;
    const auto size = static_cast<float>(rough_size(arrangement.points, shard_of(cell).corners));
    auto& best = largest[arrangement.patches[cell]];
    if (size > best.first) best = {size, cell};
  }
  std::vector<Fate> fates(arrangement.cell_count());
  for (const Cell cell : watched(cells, progress)) {
    if (!largest[cell].second.valid()) {
      fates[cell] = fates[arrangement.patches[cell]];
      continue;
    }
    stop_if_canceled(progress);
    const Shard sample = shard_of(largest[cell].second);
    fates[cell] = PatchJudge(arrangement, operation, sample.triangle, sample.corners).fate(facing);
  }
  return fates;
}

}  // namespace ved::ops
