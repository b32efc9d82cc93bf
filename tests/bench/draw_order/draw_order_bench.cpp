// The whole draw order check on 1,000 polygons, for each way that it can end.

#include <benchmark/benchmark.h>

#include "support/shapes.hpp"
#include "ved/target/draw_order.hpp"

namespace ved {
namespace {

Scene crossed_tori() {
  Mesh upright = test::torus(25, 20);
  for (Vec3& dot : upright.dots.edit()) dot = rotation_xyz({70, 20, 0}) * dot;
  return {.objects = {{"Flat", test::torus(25, 20)}, {"Upright", upright}}};
}

/// Geometry alone cannot settle this one, so it takes several rounds of views.
Scene tori_in_a_box() {
  Scene scene = crossed_tori();
  scene.objects = {{"Box", test::box(Vec3(-420), Vec3(420))}, scene.objects[0], scene.objects[1]};
  return scene;
}

void check(benchmark::State& state, const Scene& scene) {
  while (state.KeepRunning()) state.SetLabel(describe_verdict(analyze_draw_order(scene)));
}

BENCHMARK_CAPTURE(check, torus, test::scene_of(test::torus(40, 25)))->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(check, crossed_tori, crossed_tori())->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(check, tori_in_a_box, tori_in_a_box())->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace ved
