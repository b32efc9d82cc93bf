#pragma once

#include "ved/geometry/polygon.hpp"
#include "ved/model/adjacency.hpp"
#include "ved/ops/modeling.hpp"

namespace ved::ops {

/// An index into `Mesh::corners`. It also stands for the side from that corner to the next.
using Corner = Id<struct CornerTag>;

/// Corners of one dot, from each face to the one across the side that comes in. An open fan starts
/// with a side going out that has no neighbor, and ends with such a side coming in.
struct Fan {
  std::vector<Corner> corners;
  bool closed = false;
};

/// Half-edge navigation over some faces of a mesh. Two sides are neighbors if they alone run along
/// their edge, in opposite directions. Each side of a two-sided sheet is a surface of its own.
class Topology {
 public:
  /// With `Grouping::each`, no face has neighbors. Building and `for_each_fan` can be canceled.
  Topology(const Mesh& mesh, const Polygons& faces, Grouping grouping = Grouping::together,
           const Progress* progress = nullptr);

  const Mesh& mesh() const { return mesh_; }
  const Progress* progress() const { return progress_; }
  const EdgeTable& edges() const { return edges_; }

  /// All corners of the faces, in order.
  const std::vector<Corner>& corners() const { return corners_; }
  std::vector<Corner> corners_of(PolygonId face) const;

  DotId dot(Corner corner) const { return mesh_.corners[corner]; }
  const Vec3& position(Corner corner) const { return mesh_.dots[dot(corner)]; }
  PolygonId face(Corner corner) const { return faces_[corner]; }
  Corner next(Corner corner) const {
    const PolygonId id = face(corner);
    return Corner(corner + 1 == mesh_.starts[id + 1] ? mesh_.starts[id] : corner + 1);
  }
  Corner previous(Corner corner) const {
    const PolygonId id = face(corner);
    return Corner((corner == mesh_.starts[id] ? mesh_.starts[id + 1] : corner) - 1);
  }

  /// The neighboring side, which starts where this one ends. Not valid if there is none.
  Corner across(Corner side) const { return across_[side]; }

  /// How many faces of the whole mesh run along the side.
  std::size_t faces_along(Corner side) const;

  Vec3 direction(Corner side) const { return unit_or_zero(position(next(side)) - position(side)); }
  const Vec3& normal(Corner corner) const { return normals_[face(corner)]; }

  /// At right angles to the side, into its face.
  Vec3 inward(Corner side) const { return unit_or_zero(glm::cross(normal(side), direction(side))); }

  template <class Visit>
  void for_each_fan(const Visit& visit) const {
    Marks seen(across_.size());
    Fan fan;
    for (const bool closed : {false, true}) {
      fan.closed = closed;
      for (const Corner start : watched(corners_, progress_)) {
        if (seen[start] || across(start).valid() != closed) continue;
        fan.corners.clear();
        for (Corner at = start; at.valid() && !seen[at]; at = across(previous(at))) {
          seen[at] = 1;
          fan.corners.push_back(at);
        }
        visit(fan);
      }
    }
  }

  /// Throws an Error that names a face that has no area, and so no direction.
  void require_area(Corner corner) const;

 private:
  void pair_sides();

  Mesh mesh_;
  const Progress* progress_;
  EdgeTable edges_;
  std::vector<Corner> corners_;
  Polygons faces_;
  std::vector<Corner> across_;
  std::vector<Vec3> normals_;
};

}  // namespace ved::ops
