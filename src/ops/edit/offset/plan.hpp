#pragma once

#include "ops/topology.hpp"

namespace ved::ops {

/// True if the faces on both sides of an edge lie in one plane.
inline bool is_flat_seam(const Topology& topology, Corner side) {
  const Corner other = topology.across(side);
  return other.valid() && glm::dot(topology.normal(side), topology.normal(other)) > 1 - 1e-8;
}

enum class SideRole : char {
  plain,  ///< It follows its ends.
  front,  ///< It moves into its face, and stays parallel to its edge.
  seam,   ///< It parts two faces of one flat, and may be drawn anew.
};

/// A new dot that sets out from an old one, to stay at the ends of up to two fronts.
struct Mover {
  DotId origin;
  Corner before;    ///< The front that ends in it.
  Corner after;     ///< The front that starts in it.
  Vec3 rail{0};     ///< A unit vector, if it must slide along one.
  Corner rail_end;  ///< At the far end of the edge that the rail follows, unless that is a seam.

  /// Between two fronts, a seam is followed only for as long as that makes no difference.
  bool is_bound() const {
    return rail != Vec3(0) && (rail_end.valid() || !before.valid() || !after.valid());
  }
};

/// What an inset or a bevel would do if it were very narrow. Movers are numbered as dots, after
/// those of the mesh.
struct OffsetPlan {
  explicit OffsetPlan(const Topology& faces)
      : topology(faces),
        roles(faces.mesh().corners.size()),
        in(faces.mesh().corners.to_vector()),
        out(in) {}

  DotId add(const Mover& mover) {
    movers.push_back(mover);
    return DotId(dot_count() - 1);
  }

  /// Of the plain sides, those within a flat become seams, if their faces are `alike`.
  template <class Alike>
  void find_seams(const Alike& alike) {
    for (const Corner side : watched(topology.corners(), topology.progress())) {
      if (!is_front(side) && is_flat_seam(topology, side) &&
          alike(topology.face(side), topology.face(topology.across(side))))
        roles[side] = SideRole::seam;
    }
  }

  std::size_t first_mover() const { return topology.mesh().dot_count(); }
  std::size_t dot_count() const { return first_mover() + movers.size(); }
  bool moves(DotId dot) const { return dot >= first_mover(); }
  const Mover& mover(DotId dot) const { return movers[dot - first_mover()]; }
  DotId origin(DotId dot) const { return moves(dot) ? mover(dot).origin : dot; }
  const Vec3& start(DotId dot) const { return topology.mesh().dots[origin(dot)]; }

  bool is_front(Corner side) const { return roles[side] == SideRole::front; }
  DotId end_of(Corner side) const { return in[topology.next(side)]; }

  const Topology& topology;
  std::vector<SideRole> roles;  ///< By side.
  Dots in;                      ///< By corner: where the side that comes in ends.
  Dots out;                     ///< By corner: where the side that goes out starts.
  std::vector<Mover> movers;
};

}  // namespace ved::ops
