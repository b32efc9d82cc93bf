#pragma once

#include <random>

#include "ved/ops/parts.hpp"
#include "ved/ops/shapes.hpp"
#include "ved/ops/transform.hpp"

namespace ved::test {

/// Makes up closed shapes that overlap. On the grid, they often share faces, edges and dots.
class SolidDice {
 public:
  SolidDice(unsigned seed, bool on_grid) : random_(seed), on_grid_(on_grid) {}

  Mesh roll() {
    Mesh mesh = shape();
    const Vec3 angles = on_grid_ ? 90.0 * steps(4) : 360.0 * shares();
    const Vec3 offset = on_grid_ ? 50.0 * steps(3) : 150.0 * shares();
    ops::transform(mesh, ops::all_dots(mesh), {.matrix = rotation_xyz(angles), .offset = offset});
    ops::set_color(mesh, ops::all_polygons(mesh), static_cast<ColorIndex>(1 + below(2)));
    return mesh;
  }

  int below(int count) { return static_cast<int>(random_() % count); }
  Vec3 steps(int count) { return {below(count), below(count), below(count)}; }
  Vec3 shares() { return steps(1'000'003) / 1'000'003.0; }

 private:
  Mesh shape() {
    const Vec3 size = 100.0 + (on_grid_ ? 100.0 * steps(3) : 200.0 * shares());
    const int segments = 4 * (1 + below(4));
    switch (below(8)) {
      case 0:
        return ops::make_cylinder({size.x / 2, size.y, segments});
      case 1:
        return ops::make_cone({size.x / 2, size.y, segments});
      case 2:
        return ops::make_sphere({size.x / 2, segments, 2 + 2 * below(3)});
      case 3:
        return ops::make_torus({size.x / 2 + 50, 50, segments, 4 + 2 * below(2)});
      case 4:
        return ops::make_pyramid(size.x, size.y);
      default:
        return ops::make_box(size);
    }
  }

  std::mt19937 random_;
  bool on_grid_;
};

}  // namespace ved::test
