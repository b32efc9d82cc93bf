// Times what `ved check --target gba` does, on one polygon of 1,000 and then 10,000 corners.
// Exits 1 if the larger takes over 15 times as long.

#include <algorithm>
#include <array>
#include <ctime>
#include <limits>

#include "support/shapes.hpp"
#include "ved/model/mesh_builder.hpp"
#include "ved/target/draw_order.hpp"
#include "ved/target/target_check.hpp"

namespace ved {
namespace {

struct Shape {
  std::string_view name;
  double (*radius)(int corner, int corners);
};

// Rounding to whole numbers dents even the circles in thousands of places.
constexpr std::array shapes{
    Shape{"small circle", [](int, int) { return 400.0; }},
    Shape{"large circle", [](int, int) { return 30'000.0; }},
    Shape{"cogwheel",
          [](int corner, int corners) { return 400 + (corner / 2 % 2) * 4000.0 / corners; }},
    Shape{"star", [](int corner, int) { return corner % 2 == 0 ? 300.0 : 400.0; }}};

/// Processor time, the best of three runs.
double check_ms(const Shape& shape, int corners) {
  MeshBuilder face;
  for (int i = 0; i < corners; ++i)
    face.corners.push_back(
        face.add_dot({cos_sin(360.0 * i / corners) * shape.radius(i, corners), 0}));
  face.close_polygon({});
  const Scene scene = test::scene_of(face.finish());
  const Target target = load_target("gba");
  double best = std::numeric_limits<double>::infinity();
  for (int run = 0; run < 3; ++run) {
    const std::clock_t start = std::clock();
    ops::check(scene.objects[0]);
    check_for_target(scene, target);
    budget_meters(scene, target);
    analyze_exported_order(scene, target.settings);
    best = std::min(best, 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  return best;
}

}  // namespace
}  // namespace ved

int main() try {
  constexpr double worst_ratio = 15;
  fmt::print("{:<24}{:>12}{:>12}{:>8}\n", "check --target, ms", "1,000", "10,000", "ratio");
  bool all_linear = true;
  for (const ved::Shape& shape : ved::shapes) {
    const double small = ved::check_ms(shape, 1000);
    const double large = ved::check_ms(shape, 10'000);
    fmt::print("{:<24}{:>12.1f}{:>12.1f}{:>8.1f}\n", shape.name, small, large, large / small);
    all_linear = all_linear && large / small <= worst_ratio;
  }
  return all_linear ? 0 : 1;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
