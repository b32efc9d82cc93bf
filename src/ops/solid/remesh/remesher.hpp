#pragma once

#include "ops/rewrite.hpp"
#include "ops/solid/exact/points.hpp"
#include "ops/solid/remesh/border_edges.hpp"

namespace ved::ops {

/// What is left of a flat part of a polygon.
struct Facet {
  PolygonId source;
  Vec3 normal{0};  ///< Of unit length.
  Style style;
  std::size_t kind = 0;  ///< Only facets of one kind and style merge.
  /// If it is all of its source, a number for the surface that it is in. Two whole facets of one
  /// surface were apart before, and stay so.
  std::optional<std::size_t> whole_in;
  DotId start;  ///< The first corner of its polygon, if that is not to be its source's.
};

/// Replaces some polygons of a mesh with the fewest that cover their facets, which are given by
/// their borders. It also clears away what rounding leaves of an exact cut.
class Remesher {
 public:
  struct Result {
    Polygons sources;             ///< For each polygon, the old one that it stems from.
    std::vector<FacetId> facets;  ///< For each polygon. Not valid if it was not replaced.
    Edges seams;
    Renumbering numbers;
  };

  Remesher(Mesh& mesh, double tolerance, Progress* progress);

  /// New dots are numbered after the mesh's, and lie in a triangle of its dots.
  DotId add_dot(const Vec3& position, const Triangle& within);
  FacetId add_facet(const Facet& facet);
  const Facet& facet(FacetId id) const { return facets_[id]; }
  void add(const BorderEdge& piece) { border_edges_.push_back(piece); }

  /// Each source of a facet must be erased too.
  void erase(PolygonId id) { changes_[id] = Change::erased; }
  void flip(PolygonId id) { changes_[id] = Change::flipped; }

  /// For one that no polygon uses.
  void erase(DotId dot) { rewrite_.erase(dot); }

  /// Lets an old dot go as a new one would. Only erased polygons may use it.
  void release(DotId dot) { released_.push_back(dot); }

  /// Whether old dots go too, where they come to lie in a straight edge.
  enum class OldDots { thin_out, keep };
  Result apply(OldDots old_dots);

 private:
  enum class Change : char { none, flipped, erased };

  struct Made {
    PolygonId polygon;
    PolygonId source;
    FacetId facet;
  };

  void weld(const DotFinder& finder);
  Marks on_borders() const { return border_dots(places_.size(), border_edges_); }
  void merge_facets();  ///< The border edges must be sorted by edge.
  Marks pinned_dots(OldDots old_dots) const;
  DotId stored(DotId dot);
  void mend_kept_polygons(const Marks& near, const DotFinder& finder);
  std::vector<Dots> outlines_of(std::span<const BorderEdge> border) const;

  Mesh mesh_;
  double tolerance_;
  Progress* progress_;
  Rewrite rewrite_;
  std::vector<Change> changes_;
  std::vector<Vec3> places_;
  std::vector<Triangle> homes_;  ///< By new dot.
  Dots stored_;                  ///< By new dot: its number in the rewrite, once it is needed.
  Dots targets_;                 ///< What each dot is welded into.
  Dots released_;
  std::vector<Facet> facets_;
  std::vector<BorderEdge> border_edges_;
  std::vector<Made> made_;
};

}  // namespace ved::ops
