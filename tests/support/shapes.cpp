#include "support/shapes.hpp"

#include "ved/model/mesh_builder.hpp"

namespace ved::test {

Mesh mesh_of(std::vector<Vec3> dots, const std::vector<std::vector<int>>& polygons,
             ColorIndex color) {
  MeshBuilder builder{.dots = std::move(dots)};
  for (const std::vector<int>& polygon : polygons) {
    for (const int dot : polygon) builder.corners.emplace_back(dot);
    builder.close_polygon({color});
  }
  return builder.finish();
}

Scene scene_of(Mesh mesh) { return {.objects = {{"Object", std::move(mesh)}}}; }

Mesh manual_cube() { return box(Vec3(-200), Vec3(200)); }

Mesh box(const Vec3& min, const Vec3& max) {
  Mesh mesh =
      mesh_of({{min.x, max.y, min.z},
               {min.x, min.y, min.z},
               {max.x, min.y, min.z},
               {max.x, max.y, min.z},
               {min.x, max.y, max.z},
               {min.x, min.y, max.z},
               {max.x, min.y, max.z},
               {max.x, max.y, max.z}},
              {{0, 1, 5, 4}, {4, 5, 6, 7}, {7, 6, 2, 3}, {3, 2, 1, 0}, {0, 4, 7, 3}, {5, 1, 2, 6}});
  mesh.styles = {{1}, {2}, {3}, {4}, {5}, {6}};
  return mesh;
}

Mesh torus(int segments, int rings) {
  MeshBuilder builder;
  const auto dot = [&](int segment, int ring) {
    return DotId(segment % segments * rings + ring % rings);
  };
  for (int segment = 0; segment < segments; ++segment) {
    const Vec2 around = cos_sin(360.0 * segment / segments);
    for (int ring = 0; ring < rings; ++ring) {
      const Vec2 tube = cos_sin(360.0 * ring / rings) * 120.0;
      builder.add_dot({around * (280 + tube.x), tube.y});
      builder.add_polygon({dot(segment, ring), dot(segment + 1, ring), dot(segment + 1, ring + 1),
                           dot(segment, ring + 1)},
                          {});
    }
  }
  return builder.finish();
}

Mesh concave_polygon() {
  return mesh_of({{2, 1, 0}, {1, 1, 0}, {1, 2, 0}, {0, 2, 0}, {0, 0, 0}, {2, 0, 0}},
                 {{0, 1, 2, 3, 4, 5}});
}

Mesh warped_quad() { return mesh_of({{0, 0, 0}, {1, 0, 0}, {1, 1, 1}, {0, 1, 0}}, {{0, 1, 2, 3}}); }

}  // namespace ved::test
