#include "ops/solid/boolean/classification.hpp"

#include <map>

// Which cells bound the result? Those that have it on just one side.
//
// All cells of a patch are alike in that, so one ray from one of them settles it. The ray runs
// along an axis. Each triangle that it passes adds 1 to its operand's winding number if the ray
// leaves through it, and -1 if it enters. A place is inside an operand where that number is not
// zero.
//
//          back | front
//       --------o------>|-------->|------     o: the patch, with any triangles flush with it
//               |   enters: -1  leaves: +1
//
// Triangles farther along count for both sides of the patch. Those that lie in it count only for
// the side from which the ray would have to pass them. That is how faces that coincide come out
// right.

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

class PatchClassifier {
 public:
  PatchClassifier(const Arrangement& arrangement, Boolean operation, TriangleId id,
                  const Triangle& sample)
      : operands_(arrangement.operands), operation_(operation), id_(id) {
    const ExactPoints& points = arrangement.points;
    const LatticePlane own_plane = points.plane(operands_.triangles[id]);
    const int axis = own_plane.axis();
    const int forward = sign_of(own_plane.normal[axis]);
    const OperandShell& own = operands_.shell_of(id);
    // A shell that does not cross itself has its inside right behind each face, so no ray is
    // needed.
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
      // Below 0 the triangle lies farther along the ray, and at 0 it lies in the patch.
      const int side = is_flush ? 0 : start.side_of(plane) * facing;
      if (side > 0) continue;
      Windings& sum = windings_[operands_.shell_of(other).operand];
      if (side < 0 || forward < 0) sum[front] += facing;
      if (side < 0 || forward > 0) sum[back] += facing;
      if (side == 0 && !operands_.is_lid(operands_.polygons[other]))
        layers_.push_back({other, facing == forward});
    }
  }

  Classification classify(Facing facing) const {
    const OperandShell& own = operands_.shell_of(id_);
    if (own.open || windings_.at(own.operand) == Windings{0, 0})
      return keeps_sheet(own.operand) ? Classification::kept : Classification::dropped;
    const bool solid_behind = is_solid(back);
    if (solid_behind == is_solid(front)) return Classification::dropped;
    const bool faces_right = solid_behind == (facing == Facing::outward);
    // Of the triangles that lie here, one stands for all, and gives its color. Best is one that
    // bounds a solid, then one that need not be flipped (or must be, as a cutter's), then the
    // first.
    const auto rank = [&](const Layer& layer) {
      const OperandShell& shell = operands_.shell_of(layer.triangle);
      const bool is_cutter = operation_ == Boolean::subtract && shell.operand > 0;
      return std::tuple(
          windings_.at(shell.operand) == Windings{0, 0},
          (layer.agrees == (shell.operand == 0 ? faces_right : solid_behind)) == is_cutter,
          operands_.shell_ids[layer.triangle], layer.triangle);
    };
    if (std::ranges::min(layers_, {}, rank).triangle != id_) return Classification::dropped;
    return faces_right ? Classification::kept : Classification::flipped;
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

std::vector<Classification> classify_cells(const Arrangement& arrangement, Boolean operation,
                                           Facing facing, Progress* progress) {
  const std::vector<Triangle>& triangles = arrangement.operands.triangles;
  const auto fragment_of = [&](Arrangement::Cell cell) {
    return cell < triangles.size() ? Fragment{TriangleId(cell), triangles[cell]}
                                   : arrangement.fragments[cell - triangles.size()];
  };
  const IdRange<Arrangement::Cell> cells(arrangement.cell_count());
  std::vector<std::pair<float, Arrangement::Cell>> largest(arrangement.cell_count(), {-1, {}});
  for (const Arrangement::Cell cell : watched(cells, progress)) {
    if (cell < triangles.size() && arrangement.cut[cell]) continue;
    const auto size = static_cast<float>(rough_size(arrangement.points, fragment_of(cell).corners));
    auto& best = largest[arrangement.patches[cell]];
    if (size > best.first) best = {size, cell};
  }
  std::vector<Classification> classes(arrangement.cell_count());
  for (const Arrangement::Cell cell : watched(cells, progress)) {
    if (!largest[cell].second.valid()) {
      classes[cell] = classes[arrangement.patches[cell]];
      continue;
    }
    stop_if_canceled(progress);
    const Fragment sample = fragment_of(largest[cell].second);
    classes[cell] =
        PatchClassifier(arrangement, operation, sample.triangle, sample.corners).classify(facing);
  }
  return classes;
}

}  // namespace ved::ops
