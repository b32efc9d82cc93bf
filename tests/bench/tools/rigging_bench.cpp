// Times the rigging commands through the dispatcher, on a figure of about 10,000 and 100,000
// polygons. Exits 1 if `rig.add` takes over a second and a half on the smaller one.

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <limits>

#include "support/block_figures.hpp"
#include "support/shapes.hpp"
#include "ved/editor/editor.hpp"
#include "ved/ops/limb_middle.hpp"

namespace ved {
namespace {

/// Processor time, the best of three runs.
template <class Work>
double best_ms(const Work& work) {
  double best = std::numeric_limits<double>::infinity();
  for (int run = 0; run < 3; ++run) {
    const std::clock_t start = std::clock();
    work();
    best = std::min(best, 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  return best;
}

/// Prints a row, and returns the time of `rig.add`.
double time_rigging(double square) {
  const Mesh mesh = test::fused(test::person_with_arms_out(), square);
  Editor editor(test::scene_of(mesh));
  const auto time_of = [&](const char* line) { return best_ms([&] { Editor(editor).run(line); }); };
  const double adding = time_of("rig.add");
  editor.run("rig.add");
  fmt::print("{:>10}{:>10.0f}{:>10.0f}{:>12.0f}{:>12.0f}{:>16.2f}\n", mesh.polygon_count(), adding,
             time_of("skin"), time_of("joint.move object=8 to=55,135,0"),
             time_of("joint.add parent=1 at=0,90,-30"), best_ms([&] {
               ops::middle_of_limb(mesh, {50, 135, 5}, {0, 0, -1});
             }));
  return adding;
}

}  // namespace
}  // namespace ved

int main() try {
  fmt::print("{:>10}{:>10}{:>10}{:>12}{:>12}{:>16}   (ms)\n", "polygons", "rig.add", "skin",
             "joint.move", "joint.add", "middle_of_limb");
  const double small = ved::time_rigging(1.67);
  ved::time_rigging(0.52);
  return small <= 1500 ? 0 : 1;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
