#pragma once

#include "ved/ops/elements.hpp"

namespace ved::ops {

/// Applies `matrix` about `pivot`, then moves by `offset`.
struct Transform {
  Mat3 matrix{1};
  Vec3 pivot{0};
  Vec3 offset{0};

  Vec3 operator()(const Vec3& point) const;
  Affine affine() const { return {matrix, (*this)(Vec3(0))}; }
};

Mat3 scaling(const Vec3& factors);

/// A transform that mirrors also flips the faces that it moves whole, so that they stay outward.
/// If the dots make whole pieces, their offsets in shapes turn and scale with them.
void transform(Mesh& mesh, const Dots& dots, const Transform& change,
               const Progress* progress = nullptr);

/// Applies `matrix` to each group about the middle of its own bounds.
void transform_each(Mesh& mesh, const std::vector<Dots>& groups, const Mat3& matrix);

/// Puts the dots in one place, the middle of their bounds, and gives them the mean of their
/// values in each layer.
void gather(Mesh& mesh, const Dots& dots);

/// The dots around a soft selection, and the share of its motion that each takes.
struct Followers {
  Dots dots;
  std::vector<double> shares;  ///< From 1 beside the selection, smoothly down to 0 at the radius.
};

Followers followers_of(const Mesh& mesh, const Dots& selected, double radius,
                       Progress* progress = nullptr);
void transform(Mesh& mesh, const Followers& followers, const Transform& change);

/// Moves the dots straight onto the plane.
void flatten(Mesh& mesh, const Dots& dots, const Plane& plane);

/// A plane through the dots' mean that lies close to all of them.
Plane fitted_plane(const Mesh& mesh, const Dots& dots);

void round_to_grid(Mesh& mesh, const Dots& dots, double step);

/// Reverses the polygons. The first corner stays first, so a warped one folds as before.
void flip(Mesh& mesh, const Polygons& polygons);

}  // namespace ved::ops
