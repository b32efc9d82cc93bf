#pragma once

#include "ops/rewrite.hpp"
#include "ops/topology.hpp"

namespace ved::ops {

/// True if the faces on both sides of an edge lie in one plane.
bool is_flat_seam(const Topology& topology, Corner side);

/// The first half of a bevel: where the sides of the faces end, once their dots are taken apart.
class BevelEnds {
 public:
  /// `beveled` is by side.
  BevelEnds(const Topology& topology, const Marks& beveled, double amount, Rewrite& rewrite);

  void take_apart(const Fan& fan, std::ptrdiff_t beveled_count);

  /// Where the side that comes in to a corner now ends, and where the one that goes out starts.
  DotId in(Corner corner) const { return in_[corner]; }
  DotId out(Corner corner) const { return out_[corner]; }

 private:
  /// Corners of a fan that act as one: a single one, or several with flat seams between them.
  using Sector = std::span<const Corner>;

  Corner side_in(Sector sector) const { return topology_.previous(sector.back()); }
  bool is_seam(Corner side) const { return !beveled_[side] && is_flat_seam(topology_, side); }
  bool acts_as_one(Sector sector) const;
  std::vector<Sector> sectors_of(std::span<const Corner> corners) const;

  double slide_for(Sector sector) const;
  void place_plain_spoke(Sector before, Sector after, bool ends_one_edge);
  void place_beveled_spokes(Sector sector);
  DotId add_dot(Corner corner, const Vec3& step);

  const Topology& topology_;
  const Marks& beveled_;
  double amount_;
  Rewrite& rewrite_;
  Dots in_;
  Dots out_;
};

}  // namespace ved::ops
