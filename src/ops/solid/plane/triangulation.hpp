#pragma once

#include <cstdint>
#include <vector>

#include "ved/base/ids.hpp"
#include "ved/geometry/math.hpp"

namespace ved::ops {

/// A constrained triangulation of the inside of one triangle. Only exact turns decide what is
/// valid. Rough places make it nearly Delaunay, which keeps it quick and its edges short.
class Triangulation {
 public:
  using Vertex = Id<struct TriangulationVertexTag>;
  /// Triangle t has the half-edges 3t to 3t + 2, counter-clockwise.
  using HalfEdge = Id<struct HalfEdgeTag>;
  /// What the caller knows a constraint by.
  using Label = Id<struct ConstraintTag>;

  class Geometry {
   public:
    virtual ~Geometry() = default;
    /// 1 for a left turn, -1 for a right one, and 0 for none.
    virtual int turn(Vertex a, Vertex b, Vertex c) = 0;
    virtual Vec2 place(Vertex vertex) = 0;
    /// A new vertex where two constraints cross. Not valid if they must not.
    virtual Vertex crossing(Label first, Label second) = 0;
  };

  explicit Triangulation(Geometry& geometry) : geometry_(geometry) {}

  /// Starts anew with the vertices 0, 1 and 2, which turn left, and inserts the others below
  /// `count`.
  void start(std::size_t count);

  /// The vertex that stands for this one: another, if that was in its place first.
  Vertex stand_in(Vertex vertex) const {
    return stand_ins_[vertex].valid() ? stand_ins_[vertex] : vertex;
  }

  /// Makes edges run from one vertex to another. Where constraints overlap, the lowest label
  /// stays. False if a crossing was refused.
  bool constrain(Vertex start, Vertex end, Label label);

  /// The half-edges of the last constraint, in order, if that was already in place.
  const std::vector<HalfEdge>& path() const { return path_; }

  /// Restores the Delaunay property, as far as the constraints allow.
  void relax();

  IdRange<HalfEdge> half_edges() const { return IdRange<HalfEdge>(halves_.size()); }
  std::size_t triangle_count() const { return halves_.size() / 3; }
  static HalfEdge next(HalfEdge half) { return HalfEdge(half % 3 == 2 ? half - 2 : half + 1); }
  static HalfEdge previous(HalfEdge half) { return next(next(half)); }
  Vertex from(HalfEdge half) const { return halves_[half].from; }
  Vertex to(HalfEdge half) const { return from(next(half)); }
  HalfEdge twin(HalfEdge half) const { return halves_[half].twin; }
  Label label(HalfEdge half) const { return halves_[half].label; }

  /// The triangles beyond the first one's sides meet in a vertex at infinity, which is not valid.
  bool is_beyond(HalfEdge half) const {
    return !from(half).valid() || !to(half).valid() || !apex(half).valid();
  }

 private:
  struct Half {
    Vertex from;
    HalfEdge twin;
    Label label;
  };

  Vertex apex(HalfEdge half) const { return from(previous(half)); }
  HalfEdge around(HalfEdge half) const { return twin(previous(half)); }
  HalfEdge find(Vertex start, Vertex end) const;
  HalfEdge add_triangle();
  void put(HalfEdge half, const Half& value);
  void insert(Vertex vertex);
  void split_triangle(HalfEdge half, Vertex vertex);
  void split_edge(HalfEdge half, Vertex vertex);
  void flip(HalfEdge half);
  bool can_flip(HalfEdge half);
  bool should_flip(HalfEdge half);
  void relax_around(Vertex vertex);
  Vertex clear_toward(Vertex start, Vertex end, Label own);

  Geometry& geometry_;
  std::vector<Half> halves_;
  std::vector<HalfEdge> leaving_;  ///< By vertex.
  std::vector<Vertex> stand_ins_;
  std::vector<HalfEdge> path_;
  std::vector<HalfEdge> waiting_;
  HalfEdge last_;
  std::uint32_t dice_ = 0;
};

}  // namespace ved::ops
