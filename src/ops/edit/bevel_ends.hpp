#pragma once

#include "ops/edit/offset/plan.hpp"

namespace ved::ops {

/// The first half of a bevel: which new dots the sides of the faces end in, once their old ones are
/// taken apart.
class BevelEnds {
 public:
  /// The plan's fronts are the sides of the beveled edges.
  explicit BevelEnds(OffsetPlan& plan) : topology_(plan.topology), plan_(plan) {}

  void take_apart(const Fan& fan, std::ptrdiff_t beveled_count);

 private:
  /// Corners of a fan that act as one: a single one, or several with flat seams between them.
  using Sector = std::span<const Corner>;

  Corner side_in(Sector sector) const { return topology_.previous(sector.back()); }
  bool is_beveled(Corner side) const { return plan_.is_front(side); }
  bool is_seam(Corner side) const { return !is_beveled(side) && is_flat_seam(topology_, side); }
  bool acts_as_one(Sector sector) const;
  std::vector<Sector> sectors_of(std::span<const Corner> corners) const;

  double slide_for(Sector sector) const;
  bool is_sharp(Sector sector) const;
  void place_plain_spoke(Sector before, Sector after, bool ends_one_edge);
  void place_beveled_spokes(Sector sector);

  const Topology& topology_;
  OffsetPlan& plan_;
};

}  // namespace ved::ops
