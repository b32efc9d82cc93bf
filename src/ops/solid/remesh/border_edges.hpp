#pragma once

#include "ops/solid/plane/region.hpp"
#include "ved/base/progress.hpp"
#include "ved/geometry/box_tree.hpp"

namespace ved::ops {

using FacetId = Id<struct FacetTag>;

/// A piece of a facet's border, with the facet to its left.
struct BorderEdge {
  Arrow arrow;
  FacetId facet;
  bool seam = false;  ///< It stays as an edge even with the same facet on both sides.
};

/// Finds some dots by place, within a tolerance.
class DotFinder {
 public:
  DotFinder(std::span<const Vec3> places, Marks wanted, double tolerance, const Progress* progress);

  /// From now on it finds only these, which must be among the first ones.
  void narrow_to(Marks wanted) { wanted_ = std::move(wanted); }

  /// For each of all dots, the lowest one that it is linked to by steps within the tolerance.
  Dots weld_targets(const Progress* progress) const;

  /// Those that lie on an edge, from its start to its end.
  Dots between(Arrow arrow) const;

 private:
  std::span<const Vec3> places_;
  Marks wanted_;
  Dots dots_;
  double tolerance_;
  BoxTree tree_;
};

/// The closed walks that the arrows form.
std::vector<Dots> walks_along(std::vector<Arrow> arrows);

Marks border_dots(std::size_t dot_count, const std::vector<BorderEdge>& pieces);

/// Splits border edges at the dots that lie on them, and sorts them by edge.
void split_borders(std::vector<BorderEdge>& pieces, const DotFinder& finder,
                   const Progress* progress);

/// Drops the pairs that run both ways within a facet, and sorts the rest by facet.
void cancel_borders(std::vector<BorderEdge>& pieces, const Progress* progress);

/// Takes out the dots that lie straight between their only two neighbors, except for those that
/// `pinned` marks. Dots from `first_new` on may be off by the warp of a flat polygon.
void straighten_borders(std::vector<BorderEdge>& pieces, std::span<const Vec3> places, Marks pinned,
                        std::size_t first_new, double tolerance, const Progress* progress);

/// A polygon of no more `warp` than this is cut as one flat face.
inline constexpr double flat_warp = 1e-6;

}  // namespace ved::ops
