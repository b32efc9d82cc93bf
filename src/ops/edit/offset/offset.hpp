#pragma once

#include <optional>

#include "ops/edit/offset/wavefront.hpp"
#include "ops/rewrite.hpp"
#include "ved/ops/narrowing.hpp"

namespace ved::ops {

/// A place on an edge, by its share of the way from the end `a`.
struct EdgeCut {
  Edge edge;
  double share = 0;
};

/// Moves the fronts of a plan by an amount, or by less where they have no room.
class Offset {
 public:
  /// It may add movers to the plan, to blunt sharp notches.
  Offset(OffsetPlan& plan, double amount);

  /// Narrows all that sets out from these dots of the mesh, because what was built on it is flawed.
  void narrow_at(const Dots& origins);

  /// If that has not helped so often, it never will.
  static constexpr int most_retries = 20;

  const OffsetPlan& plan() const { return plan_; }
  const Wavefront& wavefront() const { return *wavefront_; }
  Narrowing narrowing() const;

  /// Where further dots would let long edges have the full width away from a tight spot. Sorted.
  std::vector<EdgeCut> helpful_cuts() const;

 private:
  /// From where to where along its edge a front lacks room.
  struct Stretch {
    double from = std::numeric_limits<double>::infinity();
    double to = -std::numeric_limits<double>::infinity();
  };

  void find_flats();
  void settle();
  void add_collisions(const std::vector<Vec3>& earlier, Marks& unsettled);
  void resolve(int round);
  bool blunt(DotId dot);
  void note_tight_spot(Corner front, const Conflict& conflict);
  void add_cuts(Corner front, std::vector<EdgeCut>& cuts) const;

  OffsetPlan& plan_;
  const Topology& topology_;
  double amount_;
  Widths widths_;
  Buckets<PolygonId> flats_;  ///< Under the first face of each.
  Conflicts conflicts_;
  std::optional<Wavefront> wavefront_;
  std::vector<Stretch> tight_;  ///< By side, once there was a conflict.
  double limit_ = 0;            ///< The amount at which the last part closed. Zero if none did.
};

/// Gives the dots of an offset their numbers in a rewrite, as they are first asked for.
class OffsetDots {
 public:
  OffsetDots(const Offset& offset, Rewrite& rewrite);

  /// For a dot of the plan.
  DotId operator()(DotId dot);

  DotId in(Corner corner) { return (*this)(plan_.in[corner]); }
  DotId out(Corner corner) { return (*this)(plan_.out[corner]); }

  /// What is left of a face. It may have fewer than three corners.
  Dots outline(PolygonId face);

 private:
  const OffsetPlan& plan_;
  const Wavefront& wavefront_;
  Rewrite& rewrite_;
  Dots numbers_;
};

/// Adds dots to edges. Returns the pieces of those edges.
Edges cut_edges(Mesh& mesh, const std::vector<EdgeCut>& cuts, Progress* progress);

}  // namespace ved::ops
