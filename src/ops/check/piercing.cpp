#include "ops/check/piercing.hpp"

#include <algorithm>

#include "ved/geometry/box_tree.hpp"
#include "ved/geometry/triangulator.hpp"
#include "ved/model/measure.hpp"
#include "ved/model/mesh_builder.hpp"

// Two flat polygons can meet only on the line that their planes share. If each has corners on both
// sides of the other's plane, each covers some stretches of that line, and they pass through each
// other where those overlap.

namespace ved::ops {
namespace {

class PiercingSearch {
 public:
  PiercingSearch(const Mesh& mesh, const Progress* progress)
      : tolerance_(1e-6 * glm::length(bounds(mesh).size())),
        work_left_(50'000'000 + 100 * mesh.corners.size()),
        found_(mesh.polygon_count()) {
    split_into_flats(mesh, progress);
  }

  std::vector<FacePair> run(const std::function<bool(FacePair)>& matter, Progress* progress) {
    std::vector<FacePair> pairs;
    std::vector<Bounds> boxes;
    boxes.reserve(flats_.polygon_count());
    for (const PolygonId id : watched(flats_.polygon_ids(), progress))
      boxes.push_back(bounds_of({flats_, id}));
    const BoxTree tree(boxes, progress);
    for (PolygonId one(0); one < boxes.size() && work_left_ > 0; ++one.value) {
      if (one % 64 == 0) report(progress, 0.6 + 0.4 * one / boxes.size());
      tree.near(boxes[one], [&](std::uint32_t other) {
        --work_left_;
        if (sources_[other] <= sources_[one] || (found_[sources_[one]] && found_[sources_[other]]))
          return;
        const FacePair pair{sources_[one], sources_[other]};
        if (!pierce(one, PolygonId(other)) || !matter(pair)) return;
        found_[pair.first] = found_[pair.second] = 1;
        pairs.push_back(pair);
      });
    }
    return pairs;
  }

 private:
  /// Where an outline goes in or out along the shared line. `bit` tells the outlines apart.
  struct Crossing {
    double along;
    unsigned bit;
  };

  void split_into_flats(const Mesh& mesh, const Progress* progress) {
    MeshBuilder flats;
    Triangulator triangulator;
    for (const PolygonId id : watched(mesh.polygon_ids(), progress)) {
      const Outline outline(mesh, id);
      if (outline.size() < 3) continue;
      const Plane plane{outline[0], unit_normal(outline)};
      const auto is_in_plane = [&](DotId dot) {
        return std::abs(plane.distance_to(mesh.dots[dot])) <= tolerance_ / 2;
      };
      if (std::ranges::all_of(outline.corners, is_in_plane)) {
        flats.add_polygon(outline.corners, {});
      } else {
        for (const auto& [a, b, c] : triangulator.split(outline)) {
          flats.add_polygon({outline.corners[a], outline.corners[b], outline.corners[c]}, {});
        }
      }
      sources_.resize(flats.styles.size(), id);
    }
    flats_ = flats.finish();
    flats_.dots = mesh.dots;
    for (const PolygonId id : watched(flats_.polygon_ids(), progress))
      normals_.push_back(unit_normal({flats_, id}));
  }

  Plane plane_of(PolygonId id) const { return {Outline(flats_, id)[0], normals_[id]}; }

  bool straddles(PolygonId id, const Plane& plane) {
    double lowest = 0;
    double highest = 0;
    for (const DotId dot : flats_.polygon(id)) {
      const double height = plane.distance_to(flats_.dots[dot]);
      lowest = std::min(lowest, height);
      highest = std::max(highest, height);
      --work_left_;
    }
    return lowest < -tolerance_ && highest > tolerance_;
  }

  void add_crossings(const Outline& outline, const Plane& plane, double level, const Vec3& line,
                     unsigned bit) {
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const Vec3& next = outline[outline.next(i)];
      const double from = plane.distance_to(outline[i]) - level;
      const double to = plane.distance_to(next) - level;
      if ((from < 0) == (to < 0)) continue;
      crossings_.push_back(
          {glm::dot(outline[i] + (next - outline[i]) * (from / (from - to)), line), bit});
    }
  }

  bool pierce(PolygonId one, PolygonId other) {
    if (flats_.polygon(one).size() > flats_.polygon(other).size()) std::swap(one, other);
    if (!straddles(one, plane_of(other)) || !straddles(other, plane_of(one))) return false;
    // Each is cut just above and just below the other, so that a side lying in it does not count.
    const Vec3 line = unit_or_zero(glm::cross(normals_[one], normals_[other]));
    crossings_.clear();
    add_crossings({flats_, one}, plane_of(other), tolerance_, line, 1);
    add_crossings({flats_, one}, plane_of(other), -tolerance_, line, 2);
    add_crossings({flats_, other}, plane_of(one), tolerance_, line, 4);
    add_crossings({flats_, other}, plane_of(one), -tolerance_, line, 8);
    std::sort(crossings_.begin(), crossings_.end(),
              [](const Crossing& a, const Crossing& b) { return a.along < b.along; });
    unsigned inside = 0;
    for (std::size_t i = 0; i + 1 < crossings_.size(); ++i) {
      inside ^= crossings_[i].bit;
      if (inside == 15 && crossings_[i + 1].along - crossings_[i].along > tolerance_) return true;
    }
    return false;
  }

  double tolerance_;
  std::int64_t work_left_;
  Mesh flats_;  ///< The flat faces, and the triangles of the others.
  Polygons sources_;
  std::vector<Vec3> normals_;
  std::vector<Crossing> crossings_;
  Marks found_;
};

}  // namespace

Polygons piercing_faces(const Mesh& mesh, Progress* progress) {
  const auto any = [](FacePair) { return true; };
  Polygons faces;
  for (const auto& [one, other] : piercing_pairs(mesh, any, progress))
    faces.insert(faces.end(), {one, other});
  return sorted(std::move(faces));
}

std::vector<FacePair> piercing_pairs(const Mesh& mesh, const std::function<bool(FacePair)>& matter,
                                     Progress* progress) {
  return PiercingSearch(mesh, progress).run(matter, progress);
}

}  // namespace ved::ops
