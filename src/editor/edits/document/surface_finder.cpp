#include "editor/edits/document/surface_finder.hpp"

#include <glm/matrix.hpp>

#include "ved/base/error.hpp"
#include "ved/geometry/nearest.hpp"
#include "ved/geometry/predicates.hpp"
#include "ved/geometry/triangulator.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/measure.hpp"

namespace ved::edits {

SurfaceFinder::SurfaceFinder(const Scene& scene, const Points& near, const Vec3& toward)
    : toward_(toward), reach_(largest_of(bounds(scene).size()) / 20) {
  Bounds region;
  for (const Vec3& point : near) region.add(point);
  // A path between the points may bulge out of their box.
  const double margin = reach_ + largest_of(region.size()) / 2;
  region = {region.min - margin, region.max + margin};
  std::vector<Bounds> boxes;
  Triangulator triangulator;
  for (const ObjectId id : scene.object_ids()) {
    const Object& object = scene.objects[id];
    if (object.hidden) continue;
    const Mesh& mesh = object.mesh;
    for (const OccurrenceId occurrence : occurrences_of(object)) {
      const Affine map = occurrence_map(object, occurrence);
      std::vector<Vec3> dots = mesh.dots.to_vector();
      for (Vec3& dot : dots) dot = map(dot);
      for (const PolygonId face : mesh.polygon_ids()) {
        const Outline outline(dots, mesh.polygon(face));
        if (!mesh.is_face(face) || !overlap(bounds_of(outline), region) ||
            mesh.styles[face].hidden() || is_left_out(object, face))
          continue;
        for (auto [a, b, c] : triangulator.split({mesh, face})) {
          if (mirrors(map)) std::swap(b, c);
          triangles_.push_back({static_cast<std::uint32_t>(occurrences_.size()),
                                face,
                                {outline[a], outline[b], outline[c]}});
          Bounds& box = boxes.emplace_back();
          for (const Vec3& corner : triangles_.back().corners) box.add(corner);
        }
      }
      const Mat3 back = glm::inverse(map.linear);
      occurrences_.push_back({id, {back, -(back * map.offset)}});
    }
  }
  tree_.emplace(boxes);
}

std::optional<SurfaceSpot> SurfaceFinder::nearest(const Vec3& point, double reach) const {
  std::optional<SurfaceSpot> best;
  double least = 0;
  // Most points are on a face, so the search starts small.
  for (double within = reach / 4096; !best && within <= reach; within *= 4) {
    tree_->near({point - within, point + within}, [&](std::uint32_t number) {
      const auto& [occurrence, face, corners] = triangles_[number];
      const Vec3 normal =
          unit_or_zero(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
      const Vec3 on = nearest_on_triangle(corners, point);
      const double distance = glm::distance(on, point);
      const double remoteness = distance - glm::dot(normal, toward_) * reach_ * 1e-5;
      if (normal == Vec3(0) || distance > within) return;
      if (best && std::pair(remoteness, face) >= std::pair(least, best->spot.face)) return;
      const auto& [object, to_stored] = occurrences_[occurrence];
      best = {object, {face, to_stored(on)}, on, normal, to_stored};
      least = remoteness;
    });
    if (within == 0) break;
  }
  return best;
}

SurfaceSpot SurfaceFinder::at(const Vec3& point) const {
  const std::optional<SurfaceSpot> found = nearest(point, reach_);
  if (!found) fail("no face is at {}, or near it", brief_text(point));
  return *found;
}

// The middle of a chord is taken to the surface, and so on for both halves. Beside an edge, that
// closes in on the edge from both sides.
std::vector<SurfaceSpot> SurfaceFinder::path_between(const Vec3& from, const Vec3& to, double step,
                                                     const Joined& joined) const {
  std::vector<SurfaceSpot> path{at(from)};
  std::vector<SurfaceSpot> ahead{at(to)};
  while (!ahead.empty()) {
    const Vec3 here = path.back().point;
    const Vec3 there = ahead.back().point;
    const double length = glm::distance(here, there);
    std::optional<SurfaceSpot> middle;
    if (length > step && !joined(path.back(), ahead.back()))
      middle = nearest((here + there) / 2.0, length);
    if (middle && std::max(glm::distance(middle->point, here),
                           glm::distance(middle->point, there)) < 0.95 * length) {
      ahead.push_back(*middle);
    } else {
      path.push_back(ahead.back());
      ahead.pop_back();
    }
  }
  return path;
}

}  // namespace ved::edits
