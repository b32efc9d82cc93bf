#include "ved/ops/shapes.hpp"

#include <numbers>

#include "ops/geometry.hpp"
#include "ved/base/error.hpp"
#include "ved/model/adjacency.hpp"
#include "ved/model/mesh_builder.hpp"

namespace ved::ops {
namespace {

/// A level circle: its radius, and its height on the y axis.
struct Circle {
  double radius = 0;
  double y = 0;
};

/// Dots counter-clockwise from above, starting at +x. A circle of radius 0 repeats one dot.
Dots add_circle(MeshBuilder& mesh, const Circle& circle, std::size_t segments) {
  if (circle.radius == 0) return Dots(segments, mesh.add_dot({0, circle.y, 0}));
  Dots dots;
  for (std::size_t i = 0; i < segments; ++i) {
    const Vec2 way = cos_sin(360.0 * i / segments) * circle.radius;
    dots.push_back(mesh.add_dot(settled({way.x, circle.y, -way.y})));
  }
  return dots;
}

void add_band(MeshBuilder& mesh, const Dots& lower, const Dots& upper) {
  Dots outline;
  for (std::size_t i = 0; i < lower.size(); ++i) {
    const std::size_t next = (i + 1) % lower.size();
    outline = {lower[i], lower[next], upper[next], upper[i]};
    drop_doubled_corners(outline);
    mesh.add_polygon(outline, {});
  }
}

void require_grid_fits(std::size_t columns, std::size_t rows) {
  require_within_limits({columns * rows, columns * rows, 4 * columns * rows});
}

MeshBuilder grid_builder(std::size_t columns, std::size_t rows) {
  require_grid_fits(columns, rows);
  MeshBuilder mesh;
  mesh.reserve({columns * rows, columns * rows, 4 * columns * rows});
  return mesh;
}

/// A closed solid through circles from the bottom up.
Mesh stack_of(const std::vector<Circle>& circles, int segments, Progress* progress) {
  MeshBuilder mesh = grid_builder(segments, circles.size());
  const Dots bottom = add_circle(mesh, circles.front(), segments);
  Dots lower = bottom;
  for (const Circle& circle : std::span(circles).subspan(1)) {
    report(progress, 1.0 * (&circle - circles.data()) / circles.size());
    Dots upper = add_circle(mesh, circle, segments);
    add_band(mesh, lower, upper);
    lower = std::move(upper);
  }
  if (circles.back().radius > 0) mesh.add_polygon(lower, {});
  if (circles.front().radius > 0) mesh.add_polygon(reversed(bottom), {});
  return mesh.finish();
}

Mesh mesh_from(std::vector<Vec3> dots, std::initializer_list<std::initializer_list<int>> faces) {
  MeshBuilder mesh{.dots = std::move(dots)};
  for (const auto face : faces) {
    for (const int dot : face) mesh.corners.emplace_back(dot);
    mesh.close_polygon({});
  }
  return mesh.finish();
}

/// Of radius 1, with a dot at each pole.
Mesh icosahedron() {
  MeshBuilder mesh;
  const double y = 1 / std::sqrt(5.0);
  const DotId top = mesh.add_dot({0, 1, 0});
  const DotId bottom = mesh.add_dot({0, -1, 0});
  const auto zigzag = [](int i) { return DotId(2 + i % 10); };
  for (int i = 0; i < 10; ++i) {
    const Vec2 way = cos_sin(36.0 * i) * (2 * y);
    const bool high = i % 2 == 0;
    mesh.add_dot({way.y, high ? y : -y, way.x});
    const DotId left = zigzag(high ? i : i + 2);
    const DotId right = zigzag(high ? i + 2 : i);
    mesh.add_polygon({left, right, high ? top : bottom}, {});
    mesh.add_polygon({right, left, zigzag(i + 1)}, {});
  }
  return mesh.finish();
}

Mesh finer_unit_sphere(const Mesh& coarse, Progress* progress) {
  const EdgeTable edges(coarse, progress);
  MeshBuilder mesh = MeshBuilder::with_dots_of(coarse);
  for (const auto [a, b] : watched(edges.edges(), progress)) {
    mesh.add_dot(glm::normalize(coarse.dots[a] + coarse.dots[b]));
  }
  for (const PolygonId id : watched(coarse.polygon_ids(), progress)) {
    const auto middle = [&](std::size_t side) {
      return DotId(coarse.dot_count() + edges.after_corner(coarse.starts[id] + side % 3));
    };
    for (std::size_t i = 0; i < 3; ++i) {
      mesh.add_polygon({coarse.polygon(id)[i], middle(i), middle(i + 2)}, {});
    }
    mesh.add_polygon({middle(0), middle(1), middle(2)}, {});
  }
  return mesh.finish();
}

}  // namespace

Mesh make_box(const Vec3& size) {
  // Numbered as the cube of VED's manual: left, front, right, back, top, bottom.
  std::vector<Vec3> dots{{-1, 1, -1}, {-1, -1, -1}, {1, -1, -1}, {1, 1, -1},
                         {-1, 1, 1},  {-1, -1, 1},  {1, -1, 1},  {1, 1, 1}};
  for (Vec3& dot : dots) dot *= size / 2.0;
  return mesh_from(
      std::move(dots),
      {{0, 1, 5, 4}, {4, 5, 6, 7}, {7, 6, 2, 3}, {3, 2, 1, 0}, {0, 4, 7, 3}, {5, 1, 2, 6}});
}

Mesh make_pyramid(double size, double height) {
  const double half = size / 2;
  const double y = height / 2;
  return mesh_from(
      {{-half, -y, half}, {half, -y, half}, {half, -y, -half}, {-half, -y, -half}, {0, y, 0}},
      {{0, 1, 4}, {1, 2, 4}, {2, 3, 4}, {3, 0, 4}, {0, 3, 2, 1}});
}

Mesh make_diamond(double size) {
  MeshBuilder mesh;
  const Dots table = add_circle(mesh, {0.3 * size, 0.4 * size}, 6);
  const Dots girdle = add_circle(mesh, {0.5 * size, 0.2 * size}, 12);
  mesh.add_polygon(table, {});
  for (std::size_t i = 0; i < 6; ++i) {
    const DotId between = girdle[2 * i + 1];
    const std::size_t next = (i + 1) % 6;
    mesh.add_polygon({girdle[2 * i], between, table[i]}, {});
    mesh.add_polygon({between, table[next], table[i]}, {});
    mesh.add_polygon({between, girdle[2 * next], table[next]}, {});
  }
  add_band(mesh, add_circle(mesh, {0, -0.4 * size}, 12), girdle);
  return mesh.finish();
}

Mesh make_plane(double size, int segments, Progress* progress) {
  const std::size_t across = segments + 1;
  MeshBuilder mesh = grid_builder(across, across);
  for (std::size_t row = 0; row < across; ++row) {
    report(progress, 1.0 * row / across);
    for (std::size_t column = 0; column < across; ++column) {
      const Vec2 place = Vec2(column, row) * size / static_cast<double>(segments) - size / 2;
      const DotId dot = mesh.add_dot(settled({place.x, 0, place.y}));
      if (row == 0 || column == 0) continue;
      mesh.add_polygon({DotId(dot - across - 1), DotId(dot - 1), dot, DotId(dot - across)}, {});
    }
  }
  return mesh.finish();
}

Mesh make_cylinder(const RoundShape& shape, Progress* progress) {
  return stack_of({{shape.radius, -shape.height / 2}, {shape.radius, shape.height / 2}},
                  shape.segments, progress);
}

Mesh make_cone(const RoundShape& shape, Progress* progress) {
  return stack_of({{shape.radius, -shape.height / 2}, {0, shape.height / 2}}, shape.segments,
                  progress);
}

Mesh make_sphere(const SphereShape& shape, Progress* progress) {
  require_grid_fits(shape.segments, shape.rings);
  std::vector<Circle> circles;
  for (int ring = 0; ring <= shape.rings; ++ring) {
    const Vec2 way = cos_sin(180.0 * ring / shape.rings - 90) * shape.radius;
    circles.push_back({way.x, way.y});
  }
  return stack_of(circles, shape.segments, progress);
}

Mesh make_icosphere(double radius, int subdivisions, Progress* progress) {
  require_within_limits({.polygons = std::size_t{20} << 2 * std::min(subdivisions, 24)});
  Mesh mesh = icosahedron();
  for (int i = 0; i < subdivisions; ++i) {
    report(progress, std::ldexp(1.0, 2 * (i - subdivisions)));
    mesh = finer_unit_sphere(mesh, progress);
  }
  for (Vec3& dot : watched(mesh.dots.edit(), progress)) dot = settled(dot * radius);
  return mesh;
}

Mesh make_torus(const TorusShape& shape, Progress* progress) {
  if (shape.minor >= shape.major) fail("the minor radius must be less than the major one");
  MeshBuilder mesh = grid_builder(shape.segments, shape.rings);
  const auto add_ring = [&](int ring) {
    const Vec2 way = cos_sin(360.0 * ring / shape.rings) * shape.minor;
    return add_circle(mesh, {shape.major + way.x, way.y}, shape.segments);
  };
  const Dots first = add_ring(0);
  Dots lower = first;
  for (int ring = 1; ring <= shape.rings; ++ring) {
    report(progress, 1.0 * ring / shape.rings);
    Dots upper = ring < shape.rings ? add_ring(ring) : first;
    add_band(mesh, lower, upper);
    lower = std::move(upper);
  }
  return mesh.finish();
}

}  // namespace ved::ops
