#include "target/fit/unseen.hpp"

#include <set>

#include "ved/geometry/triangulator.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/posing.hpp"
#include "ved/ops/sight_lines.hpp"

// Grids of parallel lines run through each pose from all round. A face is seen if a line meets its
// front before any other front. One that slips between the lines is judged by those around it.

namespace ved::fit {
namespace {

using ops::SightLines;

/// Rest, every key, and even steps between, for what a turn passes on its way.
std::vector<Moment> telling_moments(const Scene& scene) {
  constexpr int steps_in_a_clip = 12;
  std::map<ClipId, std::set<double>> times;
  for (const Object& object : scene.objects) {
    for (const auto& [clip, motion] : object.rig.motions) {
      for (const double time : motion.times()) times[clip].insert(time);
      for (int step = 0; step < steps_in_a_clip; ++step)
        times[clip].insert(frame_time(scene.clips[clip], step, steps_in_a_clip));
    }
  }
  std::vector<Moment> moments(1);
  for (const auto& [clip, own] : times) {
    for (const double time : own) moments.push_back({clip, time});
  }
  return moments;
}

class Sightings {
 public:
  Sightings(const Scene& scene, const Progress* progress) : scene_(scene), progress_(progress) {
    Triangulator triangulator;
    std::size_t first = 0;
    for (const ObjectId object : scene.object_ids()) {
      const BakedMesh plain(scene.objects[object]);
      const Mesh& mesh = plain.mesh;
      ops::Marks& unseen = unseen_.emplace_back(scene.objects[object].mesh.polygon_count());
      for (const PolygonId id : watched(mesh.polygon_ids(), progress)) {
        const auto dot = [&](std::uint32_t at) { return DotId(first + mesh.polygon(id)[at]); };
        const bool covers = !scene.objects[object].hidden && !mesh.styles[id].hidden();
        for (const auto& [a, b, c] : triangulator.split({mesh, id})) {
          triangles_.push_back(
              {{dot(a), dot(b), dot(c)}, object, plain.stored_polygons[id], covers});
          unseen[plain.stored_polygons[id]] = 1;
        }
      }
      first += mesh.dot_count();
    }
  }

  void look_at(const Moment& moment, int views) {
    std::vector<Vec3> dots;
    for (const Object& object : posed_scene(scene_, moment).objects)
      dots.insert(dots.end(), object.mesh.dots.begin(), object.mesh.dots.end());
    Bounds box;
    for (const Vec3& dot : dots) box.add(dot);
    if (glm::length(box.size()) == 0) return;
    for (int view = 0; view < views; ++view) {
      std::vector<Vec3> places = SightLines(box, view, views).places_of(dots);
      look_down(places);
      const double last = SightLines::across - 1;
      for (Vec3& place : places) place = {last - place.x, place.y, last - place.z};
      look_down(places);
    }
  }

  bool all_seen() const {
    return std::ranges::none_of(triangles_, [&](const Triangle& triangle) {
      return unseen_[triangle.object][triangle.face] != 0;
    });
  }

  std::vector<ops::Polygons> unseen() const {
    std::vector<ops::Polygons> faces(unseen_.size());
    std::ranges::transform(unseen_, faces.begin(), ops::marked<PolygonId>);
    return faces;
  }

 private:
  struct Triangle {
    ops::DotTriple dots;
    ObjectId object;
    PolygonId face;
    bool covers = true;  ///< What the user has hidden must not cost what they see.
  };

  void look_down(std::span<const Vec3> places) {
    constexpr double same_depth = 1e-4;
    const auto is_front = [&](const Triangle& triangle) {
      return area_vector({places, triangle.dots}).z > 0;
    };
    nearest_.assign(SightLines::count, 0);
    for (const Triangle& triangle : watched(triangles_, progress_)) {
      if (!triangle.covers || !is_front(triangle)) continue;
      SightLines::through(places, triangle.dots, [&](int line, double depth) {
        nearest_[line] = std::max(nearest_[line], depth);
      });
    }
    for (const Triangle& triangle : watched(triangles_, progress_)) {
      char& unseen = unseen_[triangle.object][triangle.face];
      if (unseen == 0 || !is_front(triangle)) continue;
      bool met = false;
      SightLines::through(places, triangle.dots, [&](int line, double depth) {
        met = true;
        if (depth > nearest_[line] - same_depth) unseen = 0;
      });
      if (!met && !is_buried(center({places, triangle.dots}))) unseen = 0;
    }
  }

  /// Whether all four lines around a place meet something well before it.
  bool is_buried(const Vec3& place) const {
    constexpr int across = SightLines::across;
    const int line = std::min(static_cast<int>(place.y), across - 2) * across +
                     std::min(static_cast<int>(place.x), across - 2);
    return place.z + 1 < std::min({nearest_[line], nearest_[line + 1], nearest_[line + across],
                                   nearest_[line + across + 1]});
  }

  const Scene& scene_;
  const Progress* progress_;
  std::vector<Triangle> triangles_;
  std::vector<ops::Marks> unseen_;
  std::vector<double> nearest_;
};

}  // namespace

std::vector<ops::Polygons> unseen_faces(const Scene& scene, const Progress* progress) {
  constexpr int views_at_rest = 48;
  constexpr std::size_t fewest_views = 6;
  constexpr std::size_t most_views_in_all = 3000;
  const std::vector<Moment> moments = telling_moments(scene);
  const std::size_t views = std::min<std::size_t>(most_views_in_all / moments.size(), 24);
  if (views < fewest_views) return std::vector<ops::Polygons>(scene.objects.size());
  Sightings sightings(scene, progress);
  for (const Moment& moment : moments) {
    if (sightings.all_seen()) break;
    sightings.look_at(moment, moment.at_rest() ? views_at_rest : static_cast<int>(views));
  }
  return sightings.unseen();
}

}  // namespace ved::fit
