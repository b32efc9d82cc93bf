#pragma once

#include <vector>

#include "ved/model/scene.hpp"

namespace ved::test {

Mesh mesh_of(std::vector<Vec3> dots, const std::vector<std::vector<int>>& polygons,
             ColorIndex color = 1);
Scene scene_of(Mesh mesh);

/// The cube of VED's manual in editor axes, 400 wide. Polygons 0 to 5 have colors 1 to 6, and are
/// its left, front, right, back, top and bottom.
Mesh manual_cube();

/// That cube, stretched between two corners.
Mesh box(const Vec3& min, const Vec3& max);

/// Radii 280 and 120 about the z axis, with `segments` * `rings` quads that face outward.
Mesh torus(int segments, int rings);

/// An L of area 3 that faces +z. A fan covers 4, and its first three corners face -z.
Mesh concave_polygon();

Mesh warped_quad();

}  // namespace ved::test
