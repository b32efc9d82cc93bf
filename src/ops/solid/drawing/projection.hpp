#pragma once

#include "ops/solid/exact/points.hpp"
#include "ved/geometry/box_tree.hpp"
#include "ved/ops/elements.hpp"

namespace ved::ops {

/// A parallel view. Its x and y run across the direction of looking, and its z along it.
class Projection {
 public:
  explicit Projection(const Vec3& unit_look);

  Vec3 to_view(const Vec3& position) const { return position * axes_; }
  Vec3 to_scene(const Vec3& seen) const { return axes_ * seen; }
  Vec3 flat(const Vec3& position) const { return {Vec2(to_view(position)), 0}; }

  /// The shown faces that turn toward the viewer, and reach into a box of the view.
  Polygons faces_within(const Mesh& mesh, const Bounds& box) const;

 private:
  Mat3 axes_;
};

/// The triangles of some faces, as a projection sees them.
class ProjectedFaces {
 public:
  ProjectedFaces(const Mesh& mesh, const Polygons& faces, const Projection& projection,
                 const Progress* progress);

  /// The depth of a triangle's plane at a place in the view.
  double depth_at(TriangleId id, const Vec2& place) const;

  /// The triangles that cover a place in the view.
  std::vector<TriangleId> covering(const Vec2& place) const;

  std::vector<Vec3> seen;  ///< The mesh's dots.
  std::vector<Triangle> triangles;
  Polygons polygons;          ///< By triangle.
  std::vector<Vec3> normals;  ///< By triangle, in the view.
  BoxTree tree;               ///< Of the flattened triangles.

 private:
  std::vector<Bounds> triangulate(const Mesh& mesh, const Polygons& faces,
                                  const Projection& projection, const Progress* progress);
  Vec3 shares_at(TriangleId id, const Vec2& place) const;
};

}  // namespace ved::ops
