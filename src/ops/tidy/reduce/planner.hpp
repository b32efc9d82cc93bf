#pragma once

#include "ops/tidy/decimate/quadric.hpp"
#include "ops/tidy/reduce/soundness.hpp"

namespace ved::ops::reduction {

/// A way to save polygons or dots, at the side from `a` to `b`.
struct Move {
  enum class Kind : std::uint8_t {
    slide,         ///< `a` goes into `b`.
    collapse,      ///< Both meet at the best place.
    merge,         ///< The facets on both sides become one, in a plane between theirs.
    absorb,        ///< The same, in the plane and color of the facet that has this side.
    straddle,      ///< The side is on the seam, and its facet becomes one with its image.
    level,         ///< In a blocky body, the whole step that `a` is on goes to the level of `b`.
    remove_piece,  ///< With all that is linked to `a`.
  };

  Kind kind = Kind::slide;
  VertexId a;
  VertexId b;
};

/// What a move would do.
struct Change {
  struct Entry {
    FacetId id;
    Facet facet;               ///< Without corners if it goes.
    std::vector<Vec3> points;  ///< Where its corners would be.
  };

  std::vector<Entry> entries;
  std::vector<std::pair<VertexId, Vec3>> shifts;
  std::vector<std::pair<VertexId, VertexId>> welds;  ///< The first goes into the second.
  Ring loosened;
  std::ptrdiff_t saved_polygons = 0;
  std::ptrdiff_t saved_dots = 0;

  // Two areas that stand for what no picture shows.
  double disturbance = 0;  ///< How much the facets change, seen or not.
  double strain = 0;       ///< How much they must yet move to be flat again.

  bool is_removal() const {
    return std::ranges::none_of(entries, [](const Entry& entry) { return entry.facet.alive(); });
  }
};

void apply(const Change& change, Polyhedron& shape);

/// Works out what moves would do, without making them.
class Planner {
 public:
  Planner(const Polyhedron& shape, const PolygonBudget& budget);

  /// Null if the move cannot be made, or would leave a flaw. Valid until the next call.
  const Change* plan(const Move& move);

 private:
  bool plan_collapse(VertexId a, VertexId b, bool onto_b);
  bool plan_merge(VertexId a, VertexId b, bool absorbs);
  bool plan_straddle(VertexId a, VertexId b);
  bool plan_level(VertexId a, VertexId b);
  bool plan_removal(VertexId a);

  Facet& touch(FacetId id);
  const Facet& current(FacetId id) const;
  Vec3 position(VertexId id) const;
  Vec3 old_area(FacetId id);
  Vec3 new_normal(const Facet& facet);
  void shift(VertexId id, const Vec3& to);
  void weld(VertexId gone, VertexId kept);
  Quadric planes_at(VertexId id, const Vec3& origin, std::array<FacetId, 2> ignored);
  bool flatten_onto(const Ring& ring, const Plane& plane, std::array<FacetId, 2> own);
  bool stays_square(VertexId gone, VertexId kept);
  void cancel_overlaps(int axis, double level);

  bool finish();
  std::vector<FacetId> users_of(VertexId id) const;
  void drop_if_needless(VertexId id);
  bool has_new_sides_only_once(const Change::Entry& entry) const;
  void measure(const Change::Entry& entry);

  const Polyhedron& shape_;
  std::size_t most_corners_;
  Inspector inspector_;
  Bounds room_;
  Change change_;
  std::array<FacetId, 2> merged_;  ///< The first takes in the second.
  std::vector<Vec3> points_;
};

}  // namespace ved::ops::reduction
