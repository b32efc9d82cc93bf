#pragma once

#include "ved/base/progress.hpp"
#include "ved/model/mesh.hpp"

/// Each shape is centered on the origin, stands along y, and faces outward.
namespace ved::ops {

struct RoundShape {
  double radius = 200;
  double height = 400;
  int segments = 12;
};

struct SphereShape {
  double radius = 240;
  int segments = 12;
  int rings = 8;  ///< Bands from pole to pole.
};

struct TorusShape {
  double major = 280;
  double minor = 120;
  int segments = 16;  ///< Around the hole.
  int rings = 8;      ///< Around the tube.
};

Mesh make_box(const Vec3& size);
Mesh make_pyramid(double size, double height);

/// A cut gem, `size` wide: a six-sided table, a twelve-sided girdle and a point.
Mesh make_diamond(double size);

/// A square of `segments` by `segments` quads that faces up.
Mesh make_plane(double size, int segments, Progress* progress = nullptr);

Mesh make_cylinder(const RoundShape& shape, Progress* progress = nullptr);
Mesh make_cone(const RoundShape& shape, Progress* progress = nullptr);
Mesh make_sphere(const SphereShape& shape, Progress* progress = nullptr);

/// An icosahedron whose triangles are split in four, `subdivisions` times.
Mesh make_icosphere(double radius, int subdivisions, Progress* progress = nullptr);

Mesh make_torus(const TorusShape& shape, Progress* progress = nullptr);

}  // namespace ved::ops
