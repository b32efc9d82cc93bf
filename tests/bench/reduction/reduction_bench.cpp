// Usage: reduction_bench MODEL BUDGET still|animated
// Decimates the model, and prints one line of JSON with the result and the original's triangles.
// Then it judges a peer's reduction for each line of its input: see compare.mjs.

#include <fmt/ranges.h>

#include <chrono>
#include <ctime>
#include <iostream>
#include <map>
#include <sstream>

#include "ved/geometry/color_space.hpp"
#include "ved/geometry/triangulator.hpp"
#include "ved/io/formats.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/mesh_builder.hpp"
#include "ved/ops/decimate.hpp"
#include "ved/ops/look_change.hpp"

namespace ved {
namespace {

Scene decimated_to(Scene scene, std::size_t budget) {
  std::vector<ops::Decimated> parts;
  for (const ObjectId id : scene.object_ids())
    parts.push_back(ops::part_to_decimate(scene, id, ops::all_polygons(scene.objects[id].mesh)));
  ops::decimate(parts, scene, {budget});
  for (const ops::Decimated& part : parts) scene.objects[part.object].mesh = part.mesh;
  return scene;
}

/// Corners share a vertex if they agree in place and color.
std::string triangles_as_json(const Scene& scene) {
  const Mesh mesh = merged_mesh(scene);
  std::map<std::array<double, 6>, std::size_t> vertices;
  std::vector<double> places;
  std::vector<double> colors;
  std::vector<std::size_t> corners;
  Triangulator triangulator;
  for (const PolygonId id : ops::faces_among(mesh, ops::all_polygons(mesh))) {
    const Vec3 color = to_channels(scene.palette[mesh.styles[id].color].color);
    for (const CornerTriple& triangle : triangulator.split({mesh, id})) {
      for (const std::uint32_t corner : triangle) {
        const Vec3& at = mesh.dots[mesh.polygon(id)[corner]];
        const auto [vertex, is_new] =
            vertices.try_emplace({at.x, at.y, at.z, color.r, color.g, color.b}, vertices.size());
        corners.push_back(vertex->second);
        if (!is_new) continue;
        places.insert(places.end(), {at.x, at.y, at.z});
        colors.insert(colors.end(), {color.r, color.g, color.b});
      }
    }
  }
  return fmt::format(R"("places": {}, "colors": {}, "corners": {})", places, colors, corners);
}

/// Each corner is a place and a color. A triangle takes the median of its corners' colors.
Scene scene_from(const std::string& numbers) {
  std::istringstream input(numbers);
  MeshBuilder triangles;
  std::vector<Ramp> ramps;
  std::array<Vec3, 3> colors{};
  for (Vec3 at; input >> at.x >> at.y >> at.z;) {
    Vec3& color = colors[triangles.dots.size() % 3];
    input >> color.r >> color.g >> color.b;
    triangles.corners.push_back(triangles.add_dot(at));
    if (triangles.dots.size() % 3 != 0) continue;
    const auto& [a, b, c] = colors;
    triangles.close_polygon({static_cast<ColorIndex>(ramps.size())});
    ramps.push_back({to_rgb(glm::clamp(c, glm::min(a, b), glm::max(a, b)))});
  }
  Scene scene;
  if (!ramps.empty()) scene.palette.ramps = std::move(ramps);
  scene.objects.push_back({"peer", triangles.finish()});
  return scene;
}

void run_comparison(const Path& file, std::size_t budget, std::string_view form) {
  const Scene stored = load_scene(file).scene;
  const Scene original = form == "still" ? posed_scene(stored, {}) : baked_scene(stored);
  const auto start = std::chrono::steady_clock::now();
  const std::clock_t cpu_start = std::clock();
  const Scene ours = decimated_to(original, budget);
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  const double cpu_seconds = static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC;
  std::cout << fmt::format(R"({{"polygons": {}, "change": {}, "seconds": {}, "cpu_seconds": {}, )"
                           R"("has_clips": {}, {}}})",
                           original.counts().polygons, ops::look_change(original, ours),
                           time.count(), cpu_seconds, !stored.clips.empty(),
                           triangles_as_json(original))
            << '\n'
            << std::flush;
  for (std::string line; std::getline(std::cin, line);)
    std::cout << ops::look_change(original, scene_from(line)) << '\n' << std::flush;
}

}  // namespace
}  // namespace ved

int main(int count, char** words) {
  if (count != 4) return 2;
  ved::run_comparison(words[1], std::stoul(words[2]), words[3]);
}
