// Our side of compare.mjs. It prints lines of JSON: operands as triangles, with what we make of
// them.
//   booleans_bench cases COUNT      seeded pairs of shapes, half of them on a grid
//   booleans_bench time TRIANGLES   a torus from a sphere, once for each line of input

#include <sys/resource.h>

#include <ctime>
#include <iostream>

#include "ops/random_solids.hpp"
#include "ved/model/measure.hpp"
#include "ved/ops/boolean.hpp"
#include "ved/ops/tidy.hpp"

namespace ved::bench {
namespace {

Mesh in_triangles(Mesh mesh) {
  ops::triangulate(mesh, ops::all_polygons(mesh));
  return mesh;
}

std::string json_of(const Mesh& polygons) {
  const Mesh mesh = in_triangles(polygons);
  std::string dots;
  for (const Vec3& dot : mesh.dots) dots += fmt::format(",{},{},{}", dot.x, dot.y, dot.z);
  std::string corners;
  for (const DotId dot : mesh.corners) corners += fmt::format(",{}", dot.value);
  return fmt::format(R"({{"dots":[{}],"corners":[{}]}})", dots.substr(1), corners.substr(1));
}

void print_cases(int count) {
  for (int seed = 0; seed < count; ++seed) {
    test::SolidDice dice(seed, seed % 2 == 0);
    const std::array operands{dice.roll(), dice.roll()};
    const Mesh result = ops::combine(operands, static_cast<ops::Boolean>(seed % 3)).mesh;
    fmt::print(R"({{"a":{},"b":{},"operation":{},"volume":{},"polygons":{}}})"
               "\n",
               json_of(operands[0]), json_of(operands[1]), seed % 3, volume(result),
               result.polygon_count());
  }
}

void print_times(int triangles) {
  const int rings = static_cast<int>(std::lround(std::sqrt(triangles / 4.0)));
  Mesh ring = in_triangles(ops::make_torus({200, 80, 2 * rings, rings}));
  ops::transform(ring, ops::all_dots(ring),
                 {.matrix = rotation_xyz({20, 10, 30}), .offset = {30, 20, 10}});
  const std::array operands{in_triangles(ops::make_sphere({240, 2 * rings, rings + 1})), ring};
  std::cout << fmt::format(R"({{"a":{},"b":{}}})", json_of(operands[0]), json_of(ring)) << '\n'
            << std::flush;
  for (std::string line; std::getline(std::cin, line);) {
    const std::clock_t start = std::clock();
    const Mesh result = ops::combine(operands, ops::Boolean::subtract).mesh;
    const double ms = 1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    std::cout << fmt::format(R"({{"ms":{},"volume":{},"megabytes":{}}})", ms, volume(result),
                             usage.ru_maxrss / 1024)
              << '\n'
              << std::flush;
  }
}

}  // namespace
}  // namespace ved::bench

int main(int count, char** words) try {
  if (count != 3) ved::fail("usage: booleans_bench cases COUNT | time TRIANGLES");
  const int number = std::stoi(words[2]);
  std::string_view(words[1]) == "time" ? ved::bench::print_times(number)
                                       : ved::bench::print_cases(number);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
