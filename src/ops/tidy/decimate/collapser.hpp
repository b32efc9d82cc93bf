#pragma once

#include <map>

#include "ops/tidy/decimate/salience.hpp"

namespace ved::ops {

/// Shrinks edges to points, those that matter least first.
class Collapser {
 public:
  /// Its fraction reaches 1 at a price of `budget`.
  Collapser(Surface& surface, Salience salience, std::size_t budget, Progress* progress);

  /// The polygons that the triangles stand for.
  std::size_t price() const { return price_; }

  /// False if fixed vertices stand in the way of getting there. The surface is compact afterward.
  bool reduce_to(std::size_t goal);

 private:
  /// How carefully a pass prices the edges before it chooses among them, and what it spares.
  enum class Stage { quick, careful, last_resort };

  struct Collapse {
    DotId gone;
    DotId kept;
    Vec3 position{0};
    double cost = std::numeric_limits<double>::infinity();
  };

  void compact();
  std::size_t run_pass(std::size_t goal);
  void run_quick_pass(std::size_t goal);
  void run_careful_pass(std::size_t goal);
  void try_collapse(Edge edge, double dearest);
  void list_edges();
  double rough_cost(Edge edge) const;
  Quadric joined_quadric(Edge edge) const;
  Quadric motion_quadric(Edge edge) const;
  Quadric volume_quadric(Edge edge, double weight) const;
  Collapse placed(Edge edge, const Quadric& both, std::array<bool, 2> pinned, bool on_an_end) const;
  Collapse planned(Edge edge, Dots& scratch) const;
  bool is_pinned(DotId vertex) const;
  bool folds_over(const Collapse& collapse) const;
  bool changes_topology(Edge edge, Dots& neighbors) const;
  std::map<DetailId, double> area_changes(const Collapse& collapse) const;
  void carry_out(const Collapse& collapse);

  Surface& surface_;
  Salience salience_;
  Progress* progress_;
  Stage stage_ = Stage::quick;
  std::size_t price_ = 0;
  std::size_t first_price_ = 0;
  std::size_t budget_;
  bool any_detail_is_least_ = false;  ///< Until then, no detail pins a vertex.
  bool any_area_counts_ = false;
  Marks gone_;  ///< By triangle.

  // Of the pass under way.
  Buckets<TriangleId> around_;  ///< By vertex, as of its start.
  Edges edges_;
  Marks touched_;
  Dots scratch_;
};

}  // namespace ved::ops
