#pragma once

#include "ops/solid/exact/contacts.hpp"
#include "ops/solid/plane/triangulation.hpp"

namespace ved::ops {

using FragmentId = Id<struct FragmentTag>;

/// A part of a triangle that no contact passes through. It turns as the triangle does.
struct Fragment {
  TriangleId triangle;
  Triangle corners;
  std::array<FragmentId, 3> neighbors;  ///< Across each side. Not valid at the triangle's border.
  std::array<TriangleId, 3> cutters;    ///< The lowest triangle whose contact runs along each side.
};

struct FragmentSide {
  FragmentId fragment;
  int side = 0;
};

/// Splits triangles along their contacts.
class Carver : Triangulation::Geometry {
 public:
  Carver(ExactPoints& points, std::span<const Triangle> triangles)
      : points_(points), triangles_(triangles), mesh_(*this) {}

  /// Appends the triangle's fragments. The contacts must be its own.
  void carve(TriangleId id, std::span<const Contact> contacts, std::vector<Fragment>& fragments);

  /// What lies along one side of the last triangle, in order.
  std::vector<FragmentSide> along(int side);

 private:
  using Vertex = Triangulation::Vertex;
  using HalfEdge = Triangulation::HalfEdge;
  using Label = Triangulation::Label;

  int turn(Vertex a, Vertex b, Vertex c) override;
  Vec2 place(Vertex vertex) override;
  Vertex crossing(Label first, Label second) override;
  Vertex vertex_of(const Spot& spot);

  ExactPoints& points_;
  std::span<const Triangle> triangles_;
  Triangulation mesh_;
  std::vector<Vertex> vertices_;  ///< By point.

  // Of the triangle in hand.
  TriangleId id_;
  int axis_ = 0;
  int facing_ = 1;
  std::vector<Contact> contacts_;    ///< By label.
  std::vector<Spot> spots_;          ///< By vertex.
  std::vector<FragmentId> numbers_;  ///< By the triangulation's triangle.
};

/// The fragment's area, roughly, as a measure of how safely a point lies within it.
double rough_size(const ExactPoints& points, const Triangle& corners);

}  // namespace ved::ops
