// Seen from above, a piece of the falling mesh and a triangle of the ground overlap in a convex
// patch. The gap between them is linear there, so it is least at one of the patch's corners.

#include "ved/ops/drop.hpp"

#include <deque>

#include "ops/disjoint_sets.hpp"
#include "ved/geometry/box_tree.hpp"
#include "ved/geometry/triangulator.hpp"
#include "ved/model/measure.hpp"

namespace ved::ops {
namespace {

/// A triangle, a line or a dot.
using Simplex = std::vector<Vec3>;

/// A triangle of the ground that is not upright.
struct Slope {
  std::array<Vec3, 3> corners;
  Vec3 normal;

  double height_at(const Vec3& point) const {
    const Vec3 way = point - corners[0];
    return corners[0].y - (way.x * normal.x + way.z * normal.z) / normal.y;
  }

  /// What lies straight above or below it, and at least `margin` inside its sides.
  Simplex clip(Simplex shape, double margin) const {
    for (std::size_t side = 0; side < 3; ++side) {
      const Vec3 inward =
          unit_or_zero(glm::cross(Vec3(0, normal.y, 0), corners[(side + 1) % 3] - corners[side]));
      const auto depth = [&](const Vec3& point) {
        return glm::dot(point - corners[side], inward) - margin;
      };
      Simplex kept;
      for (std::size_t i = 0; i < shape.size(); ++i) {
        const Vec3& from = shape[i];
        const Vec3& to = shape[(i + 1) % shape.size()];
        if (depth(from) >= 0) kept.push_back(from);
        if (depth(from) * depth(to) < 0)
          kept.push_back(from + (to - from) * (depth(from) / (depth(from) - depth(to))));
      }
      shape = std::move(kept);
    }
    return shape;
  }
};

Bounds footprint_of(std::span<const Vec3> points) {
  Bounds box;
  for (const Vec3& point : points) box.add(Vec3(point.x, 0, point.z));
  return box;
}

template <class Visit>
void for_simplices(const Mesh& mesh, Progress* progress, const Visit& visit) {
  Triangulator triangulator;
  for (const PolygonId id : watched(mesh.polygon_ids(), progress, 0, 1)) {
    const Outline outline(mesh, id);
    if (outline.size() == 2) visit(Simplex{outline[0], outline[1]});
    for (const CornerTriple& at : triangulator.split(outline))
      visit(Simplex{outline[at[0]], outline[at[1]], outline[at[2]]});
  }
  const Marks used = used_dots(mesh);
  for (const DotId dot : watched(mesh.dot_ids(), progress)) {
    if (!used[dot]) visit(Simplex{mesh.dots[dot]});
  }
}

class Fall {
 public:
  Fall(const Mesh& falling, const Mesh& ground, Progress* progress)
      : box_(bounds(falling)),
        margin_(1e-9 * glm::length(box_.size())),
        tree_(gather(ground, progress), progress) {
    // What is over its head is a ceiling, unless it is the back of the ground that buries it.
    const Vec3 base(box_.center().x, box_.min.y, box_.center().z);
    double lowest = std::numeric_limits<double>::infinity();
    for_contacts({base}, -margin_, [&](const Slope& slope, const Vec3&, double height) {
      if (height <= base.y + margin_ || height >= lowest) return;
      lowest = height;
      lift_ = slope.normal.y > 0 ? height - base.y : 0;
    });
  }

  /// The least gap under a piece.
  std::optional<double> gap_under(const Simplex& piece, double margin) const {
    std::optional<double> least;
    for_contacts(piece, margin, [&](const Slope& slope, const Vec3& point, double height) {
      if (slope.normal.y > 0 && height <= box_.max.y + lift_ + margin_)
        least = std::min(least.value_or(point.y - height), point.y - height);
    });
    return least;
  }

  double margin() const { return margin_; }
  double bottom() const { return box_.min.y; }

 private:
  std::vector<Bounds> gather(const Mesh& ground, Progress* progress) {
    const Bounds reach = footprint_of(std::array{box_.min, box_.max});
    std::vector<Bounds> footprints;
    for_simplices(ground, progress, [&](const Simplex& at) {
      if (at.size() < 3 || !overlap(reach, footprint_of(at))) return;
      const Vec3 normal = unit_or_zero(glm::cross(at[1] - at[0], at[2] - at[0]));
      if (std::abs(normal.y) < 1e-6) return;
      slopes_.push_back({{at[0], at[1], at[2]}, normal});
      footprints.push_back(footprint_of(at));
    });
    return footprints;
  }

  template <class Visit>
  void for_contacts(const Simplex& piece, double margin, const Visit& visit) const {
    tree_.near(footprint_of(piece), [&](std::size_t number) {
      const Slope& slope = slopes_[number];
      if (slope.clip(piece, margin).empty()) return;
      for (const Vec3& point : slope.clip(piece, std::min(margin, 0.0)))
        visit(slope, point, slope.height_at(point));
    });
  }

  Bounds box_;
  double margin_;
  std::deque<Slope> slopes_;  ///< It grows without a long copy, which a cancel would wait for.
  BoxTree tree_;
  double lift_ = 0;
};

}  // namespace

std::vector<std::size_t> touching_groups(std::span<const Bounds> boxes) {
  DisjointSets<ObjectId> sets(boxes.size());
  const BoxTree tree(boxes);
  const IdRange<ObjectId> ids(boxes.size());
  for (const ObjectId id : ids)
    tree.near(boxes[id], [&](std::size_t other) { sets.join(id, ObjectId(other)); });
  std::vector<std::size_t> groups;
  for (const ObjectId id : ids) groups.push_back(sets.root(id));
  return groups;
}

std::optional<double> fall_distance(const Mesh& falling, const Mesh& ground, Landing landing,
                                    Progress* progress) {
  if (falling.dots.empty()) return std::nullopt;
  const Fall fall(falling, ground, Phase(progress, 0, 0.2));
  std::optional<double> distance;
  for_simplices(falling, Phase(progress, 0.3, 1), [&](const Simplex& piece) {
    stop_if_canceled(progress);
    // A face slides past a wall that it only grazes. A line or dot has no width to spare.
    const auto gap = fall.gap_under(piece, piece.size() == 3 ? fall.margin() : -fall.margin());
    if (gap) distance = std::min(distance.value_or(*gap), *gap);
  });
  if (!distance || landing == Landing::touch) return distance;
  for (const Vec3& dot : watched(falling.dots, progress)) {
    if (dot.y > fall.bottom() + fall.margin()) continue;
    distance = std::max(*distance, fall.gap_under({dot}, -fall.margin()).value_or(*distance));
  }
  return distance;
}

}  // namespace ved::ops
