#pragma once

#include <queue>
#include <unordered_map>

#include "ops/disjoint_sets.hpp"
#include "ops/edit/wall/plan.hpp"
#include "ops/rewrite.hpp"

namespace ved::ops {

/// How thick a wall may be behind each face, and at each dot.
struct Depths {
  std::vector<double> faces;
  std::vector<double> dots;
};

/// Moves the back of a wall from time 0 to time 1, and collapses the edges that shrink to nothing.
class WallBack {
 public:
  /// An edge that shrinks to nothing at `time`, and cannot collapse.
  struct Jam {
    Edge edge;
    double time = 0;
    bool is_late = false;  ///< An end of it had jammed well before.
  };

  WallBack(const WallPlan& plan, const Depths& depths, const Progress* progress);

  /// The lowest of the dots that a dot has merged with.
  DotId survivor(DotId dot) const { return clusters_.root(dot); }
  std::span<const DotId> members(DotId survivor) const;

  /// Where each survivor ends up.
  const std::vector<Vec3>& places() const { return places_; }

  /// What is left of a face. It may have fewer than three corners.
  Dots outline(PolygonId face) const;

  /// The faces that are left at a survivor.
  Polygons faces_at(DotId survivor) const;

  /// The least depth that a survivor has behind one of its faces.
  double least_depth(DotId survivor) const;

  /// False if the survivor keeps to its least depth behind all of its faces.
  bool follows_each_face(DotId survivor) const { return !is_even_[survivor]; }

  /// Adds the survivors, and returns the new dot for each of the plan's, which came from `origins`.
  Dots add_dots(Rewrite& rewrite, const Dots& origins) const;

  const std::vector<Jam>& jams() const { return jams_; }

 private:
  struct Event {
    double time;
    Edge edge;

    bool operator<(const Event& other) const {
      return std::pair(other.time, other.edge.key()) < std::pair(time, edge.key());
    }
  };

  double depth_limit(DotId survivor) const;
  Vec3 place_at(DotId dot, double time) const { return places_[dot] - ways_[dot] * (1 - time); }
  void aim(DotId survivor, const Vec3& from, double time);
  double collapse_time(Edge edge) const;
  void schedule(PolygonId face, DotId only_at);
  bool can_collapse(DotId one, DotId other) const;
  void collapse(Edge edge, double time);

  const WallPlan& plan_;
  const Depths& depths_;
  mutable DisjointSets<DotId> clusters_;
  Dots ids_;  ///< Each dot's own number, for `members` to point to.
  std::unordered_map<std::uint32_t, Dots> members_;
  std::unordered_map<std::uint32_t, Polygons> merged_faces_;
  std::vector<Vec3> places_;
  std::vector<Vec3> ways_;
  Marks is_even_;
  Marks on_rim_;
  std::vector<double> jammed_at_;  ///< By survivor.
  std::priority_queue<Event> events_;
  std::vector<Jam> jams_;
};

}  // namespace ved::ops
