#include "ved/ops/look_change.hpp"

#include <tbb/parallel_for.h>

#include <numeric>

#include "ops/tidy/reduce/viewing.hpp"
#include "ved/base/text.hpp"
#include "ved/geometry/polygon.hpp"
#include "ved/model/evaluation.hpp"

namespace ved::ops {
namespace {

using reduction::Look;

std::vector<Look> looks_in(const reduction::View& view, const Scene& scene,
                           const Progress* progress) {
  std::vector<Look> looks(view.pixel_count());
  std::vector<float> nearest(looks.size(), reduction::farthest);
  reduction::Scanner scanner;
  reduction::Projection polygon;
  std::vector<Vec3> places;
  for (const Object& object : scene.objects) {
    if (object.hidden) continue;
    const Mesh& mesh = object.mesh;
    places.clear();
    for (const Vec3& dot : mesh.dots) places.push_back(view(dot));
    for (const PolygonId id : watched(mesh.polygon_ids(), progress)) {
      const Vec3 area = area_vector({places, mesh.polygon(id)});
      if (area.z <= 0) continue;
      polygon.normal = glm::normalize(area);
      polygon.corners.clear();
      for (const DotId dot : mesh.polygon(id)) polygon.corners.push_back(places[dot]);
      scanner.scan(polygon, view, [&](std::uint32_t pixel, float nearness) {
        if (nearness <= nearest[pixel]) return;
        nearest[pixel] = nearness;
        looks[pixel] = {reduction::shade_for(polygon.normal),
                        static_cast<std::uint16_t>(scene.palette.wrap(mesh.styles[id].color))};
      });
    }
  }
  return looks;
}

}  // namespace

double look_change(const Scene& before, const Scene& after, const Progress* progress) {
  constexpr double pixels_across = 256;
  // A large model gets fewer views, so that the figure never takes long.
  constexpr std::size_t polygons_to_draw = 2'000'000;
  const std::array scenes{baked_scene(before), baked_scene(after)};
  Bounds box;
  for (const Scene& scene : scenes) {
    for (const Object& object : scene.objects) {
      if (object.hidden) continue;
      for (const Vec3& dot : object.mesh.dots) box.add(dot);
    }
  }
  if (glm::length(box.size()) == 0) return 0;
  std::vector<Vec3> corners;
  for (const int i : {0, 1, 2, 3, 4, 5, 6, 7})
    corners.push_back(glm::mix(box.min, box.max, Vec3(i & 1, (i >> 1) & 1, i >> 2)));

  const std::array tints{reduction::Tints(before.palette), reduction::Tints(after.palette)};
  // For each view, the sum of the squares and their number.
  std::vector<Vec2> sums(
      std::clamp<std::size_t>(polygons_to_draw / (scenes[0].counts().polygons + 1), 2, 24),
      Vec2(0));
  tbb::parallel_for(std::size_t{0}, sums.size(), [&](std::size_t number) {
    reduction::View view(number);
    view.frame(corners, glm::length(box.size()) / pixels_across);
    const std::vector<Look> old = looks_in(view, scenes[0], progress);
    const std::vector<Look> now = looks_in(view, scenes[1], progress);
    for (std::size_t i = 0; i < old.size(); ++i) {
      if (old[i].covered() && now[i].covered()) {
        const Vec3 gap = tints[0].of(old[i]) - tints[1].of(now[i]);
        sums[number] += Vec2(glm::dot(gap, gap), 1);
      } else if (old[i].covered() || now[i].covered()) {
        sums[number] += Vec2(reduction::outline_error, 1);
      }
    }
  });
  const Vec2 total = std::accumulate(sums.begin(), sums.end(), Vec2(0));
  return total.y > 0 ? std::sqrt(total.x / total.y) : 0;
}

std::vector<std::string> reduction_notes(const Scene& before, const Scene& after,
                                         std::span<const std::size_t> lost_pieces,
                                         const Progress* progress) {
  constexpr std::size_t most_to_name = 12;
  std::string removed;
  std::size_t count = 0;
  for (const ObjectId id : before.object_ids()) {
    const Object& object = before.objects[id];
    const bool is_gone =
        object.mesh.polygon_count() > 0 && after.objects[id].mesh.polygon_count() == 0;
    if ((!is_gone && lost_pieces[id] == 0) || ++count > most_to_name) continue;
    removed += fmt::format("{}{} of '{}'", removed.empty() ? "" : ", ",
                           is_gone ? "all" : counted(lost_pieces[id], "piece"), object.name);
  }
  if (count > most_to_name)
    removed += ", and pieces of " + counted(count - most_to_name, "more object");
  std::vector<std::string> notes;
  if (count > 0) notes.push_back("removed " + removed);
  notes.push_back(
      fmt::format("the look changed by {:.1f}%", 100 * look_change(before, after, progress)));
  return notes;
}

}  // namespace ved::ops
