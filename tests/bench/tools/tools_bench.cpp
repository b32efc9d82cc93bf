// Times each tool through the dispatcher, on about 100,000 and 1,000,000 polygons.
// Usage: tools_bench [WORD]   With a word, only the rows whose name has it.
// Exits 1 if a tool grows much faster than the model.

#include <malloc.h>

#include <algorithm>
#include <cmath>
#include <ctime>

#include "support/shapes.hpp"
#include "ved/editor/editor.hpp"
#include "ved/editor/script.hpp"
#include "ved/model/mesh_builder.hpp"
#include "ved/ops/check.hpp"
#include "ved/ops/parts.hpp"
#include "ved/ops/shapes.hpp"

namespace ved {
namespace {

Mesh quad_torus(int polygons) {
  const int side = static_cast<int>(std::lround(std::sqrt(polygons)));
  return test::torus(side, side);
}

/// Each quad with dots of its own.
Mesh torus_soup(int polygons) {
  const Mesh torus = quad_torus(polygons);
  MeshBuilder soup;
  for (const PolygonId id : torus.polygon_ids()) {
    for (const DotId dot : torus.polygon(id)) soup.corners.push_back(soup.add_dot(torus.dots[dot]));
    soup.close_polygon({});
  }
  return soup.finish();
}

Mesh holed_torus(int polygons) {
  Mesh torus = quad_torus(polygons);
  const auto every_seventh =
      ids_where<PolygonId>(torus.polygon_count(), [](PolygonId id) { return id % 7 == 0; });
  ops::erase_polygons(torus, every_seventh, ops::Orphans::keep);
  return torus;
}

/// A flat grid with a square of another color in it.
Mesh spotted_plane(int polygons) {
  Mesh plane = ops::make_plane(400, static_cast<int>(std::sqrt(polygons)));
  ops::set_color(plane, {PolygonId(plane.polygon_count() / 2 + 99)}, 2);
  return plane;
}

/// The two ends of a cylinder with this many sides.
Mesh two_discs(int polygons) {
  return ops::extract(ops::make_cylinder({200, 400, polygons}), {},
                      {PolygonId(polygons), PolygonId(polygons + 1)});
}

/// One concave face with this many corners.
Mesh cogwheel(int corners) {
  MeshBuilder wheel;
  for (int i = 0; i < corners; ++i) {
    const double radius = 1e5 + (i / 2 % 2) * 1e6 / corners;
    wheel.corners.push_back(wheel.add_dot({cos_sin(360.0 * i / corners) * radius, 0}));
  }
  wheel.close_polygon({});
  return wheel.finish();
}

Mesh profile_of_dots(int polygons) {
  MeshBuilder profile;
  for (int i = 0; i < polygons / 100; ++i) profile.add_dot({100 + i % 2, i, 0});
  return profile.finish();
}

struct Row {
  std::string name;
  std::string setup;
  std::string command;  ///< Empty for the check.
  Mesh (*make)(int) = quad_torus;
};

std::vector<Row> rows() {
  const std::string half = "select.facing direction=0,0,1 angle=90";
  const std::string edge = "select.edges ids=0-1";
  const std::string edges = "select.mode to=edges\nselect.all";

  return {{"move all", "select.all", "move by=1,2,3"},
          {"move one dot", "select.dots ids=5", "move by=1,2,3"},
          {"rotate", "select.all", "rotate by=10,20,30"},
          {"round", "", "round"},
          {"weld", "", "weld"},
          {"weld a soup", "", "weld", torus_soup},
          {"orient", half + "\nflip\nselect.none", "orient"},
          {"triangulate", "", "triangulate"},
          {"merge-polygons", "", "merge-polygons", spotted_plane},
          {"decimate", "", "decimate polygons=10000"},
          {"dissolve", "select.facing angle=60", "dissolve", spotted_plane},
          {"erase", half, "erase"},
          {"duplicate", half, "duplicate"},
          {"separate", half, "separate"},
          {"two-sided", half, "two-sided"},
          {"extrude", half, "extrude"},
          {"extrude each", half, "extrude each=yes"},
          {"inset each", half, "inset amount=0.01 each=yes"},
          {"bevel all", edges, "bevel amount=0.01"},
          {"subdivide", "", "subdivide"},
          {"subdivide smooth", "", "subdivide smooth=yes"},
          {"cut", "", "cut normal=1,2,3"},
          {"loop-cut", edge, "loop-cut"},
          {"connect", edge + "\nselect.ring", "connect"},
          {"fill-holes", "", "fill-holes", holed_torus},
          {"bridge", "select.all", "bridge", two_discs},
          {"lathe", "", "lathe segments=100", profile_of_dots},
          {"mirror", "", "mirror"},
          {"select.grow", half, "select.grow"},
          {"select.connected", edge, "select.connected"},
          {"select.loop", edges, "select.loop"},
          {"select.ring", edges, "select.ring"},
          {"select.coplanar", "select.polygons ids=0", "select.coplanar", spotted_plane},
          {"check", "", ""},
          {"one face: triangulate", "", "triangulate", cogwheel},
          {"one face: inset", "select.all", "inset amount=0.01", cogwheel},
          {"one face: cut", "", "cut normal=0,1,0", cogwheel},
          {"one face: check", "", "", cogwheel}};
}

/// Processor time. The tools use one thread, so on an idle machine it is the time that passes.
template <class Work>
double milliseconds_of(const Work& work) {
  const std::clock_t start = std::clock();
  work();
  return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// The best of up to three runs, or of fewer if they are slow.
double best_time(const Row& row, int size) {
  Editor ready(test::scene_of(row.make(size)));
  run_script(ready, row.setup);
  double best = std::numeric_limits<double>::infinity();
  for (int run = 0; run < 3 && (run == 0 || best < 700); ++run) {
    Editor editor = ready;
    best = std::min(best, milliseconds_of([&] {
                      if (row.command.empty()) {
                        ops::check(editor.scene().objects[0].mesh);
                      } else {
                        editor.run(row.command);
                      }
                    }));
  }
  return best;
}

int run_rows(std::string_view word) {
  // Ten times the model takes 100 times as long if a tool is quadratic. Cache misses explain 20.
  constexpr double worst_ratio = 35;
  fmt::print("{:<24}{:>12}{:>12}{:>8}\n", "ms", "100,000", "1,000,000", "ratio");
  bool all_linear = true;
  for (const Row& row : rows()) {
    if (row.name.find(word) == std::string::npos) continue;
    const double small = best_time(row, 100'000);
    const double large = best_time(row, 1'000'000);
    fmt::print("{:<24}{:>12.1f}{:>12.1f}{:>8.1f}\n", row.name, small, large, large / small);
    std::fflush(stdout);
    all_linear = all_linear && large / small < worst_ratio;
  }
  const Mesh torus = quad_torus(1'000'000);
  SharedArray<Vec3> copy = torus.dots;
  fmt::print("{:<24}{:>24.1f}\n", "(copying the positions)", milliseconds_of([&] { copy.edit(); }));
  return all_linear ? 0 : 1;
}

}  // namespace
}  // namespace ved

int main(int argc, char** argv) try {
  // Otherwise only the large model's arrays would be fresh memory, which is several times slower.
  mallopt(M_MMAP_THRESHOLD, 64 << 10);
  return ved::run_rows(argc > 1 ? argv[1] : "");
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
