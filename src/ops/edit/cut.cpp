#include <algorithm>

#include "ops/edit/edge_dots.hpp"
#include "ops/geometry.hpp"
#include "ops/tidy/doubles.hpp"
#include "ved/geometry/predicates.hpp"
#include "ved/ops/splitting.hpp"

namespace ved::ops {
namespace {

class PlaneCutter {
 public:
  PlaneCutter(Mesh& mesh, const Plane& plane, Progress* progress)
      : mesh_(mesh),
        plane_(plane),
        progress_(progress),
        rewrite_(mesh, progress),
        added_(mesh, progress) {
    const double tolerance = tolerance_of(mesh);
    heights_.reserve(mesh.dot_count());
    for (const Vec3& position : mesh.dots) {
      const double height = plane.distance_to(position);
      heights_.push_back(std::abs(height) <= tolerance ? 0 : height);
    }
  }

  Edges cut(const Polygons& polygons) {
    for (const PolygonId id : watched(polygons, progress_, 0.4, 0.5)) add_crossings(id);
    const Marks chosen = marks_of(mesh_.polygon_count(), polygons);
    Edges on_plane;
    for (const PolygonId id : watched(mesh_.polygon_ids(), progress_, 0.5, 0.8)) {
      if (!chosen[id] || !mesh_.is_face(id)) {
        if (added_.touches(id)) added_.put_whole(rewrite_, id);
      } else if (passes_through(mesh_.polygon(id))) {
        for (const Dots& piece : pieces_of(id)) {
          rewrite_.put(id, piece);
          collect_edges_on_plane(piece, on_plane);
        }
      } else {
        collect_edges_on_plane(mesh_.polygon(id), on_plane);
      }
    }
    return rewrite_.apply()(on_plane);
  }

  Renumbering erase_behind() {
    for (const PolygonId id : watched(mesh_.polygon_ids(), progress_, 0.4, 0.5)) add_crossings(id);
    for (const DotId dot : mesh_.dot_ids()) {
      if (heights_[dot] < 0) rewrite_.erase(dot);
    }
    for (const PolygonId id : watched(mesh_.polygon_ids(), progress_, 0.5, 0.8)) {
      if (!reaches(mesh_.polygon(id), -1)) continue;
      rewrite_.erase(id);
      if (!reaches(mesh_.polygon(id), 1)) continue;
      for (const Dots& piece : pieces_of(id)) {
        if (!reaches(piece, -1)) rewrite_.put(id, piece);
      }
    }
    return rewrite_.apply();
  }

 private:
  bool reaches(std::span<const DotId> outline, double side) const {
    return std::any_of(outline.begin(), outline.end(),
                       [&](DotId dot) { return heights_[dot] * side > 0; });
  }

  bool passes_through(std::span<const DotId> outline) const {
    return reaches(outline, 1) && reaches(outline, -1);
  }

  void add_crossings(PolygonId id) {
    for (std::size_t corner = mesh_.starts[id]; corner < mesh_.starts[id + 1]; ++corner) {
      const EdgeId edge = added_.table().after_corner(corner);
      if (!edge.valid() || !added_.on(edge).empty()) continue;
      const auto [a, b] = added_.table()[edge];
      if (!passes_through(std::array{a, b})) continue;
      const Vec3 step = (mesh_.dots[b] - mesh_.dots[a]) * heights_[a] / (heights_[a] - heights_[b]);
      added_.add(edge, rewrite_.add_dot(mesh_.dots[a] + step,
                                        {a, b, heights_[a] / (heights_[a] - heights_[b])}));
      heights_.push_back(0);
    }
  }

  void collect_edges_on_plane(std::span<const DotId> outline, Edges& edges) const {
    DotId from = outline.back();
    for (const DotId to : outline) {
      if (heights_[from] == 0 && heights_[to] == 0) edges.push_back(Edge::between(from, to));
      from = to;
    }
  }

  std::vector<Dots> pieces_of(PolygonId id) const {
    const Dots outline = added_.outline(id);
    if (!mesh_.is_face(id)) return {{outline[0], outline[1]}, {outline[1], outline[2]}};
    std::vector<Dots> pieces = split_by_chords(outline, chords_inside(outline));
    if (std::any_of(pieces.begin(), pieces.end(),
                    [&](const Dots& piece) { return passes_through(piece); })) {
      pieces = split_by_chords(outline, chords_under_peaks(outline));
    }
    return pieces;
  }

  /// The plane meets a flat polygon along a line, and each stretch of it between two corners lies
  /// wholly inside or outside.
  std::vector<Chord> chords_inside(const Dots& dots) const {
    const Outline outline(rewrite_.dots(), dots);
    const Vec3 normal = unit_normal(outline);
    const Vec3 line = glm::cross(normal, plane_.normal);
    std::vector<std::size_t> stops;
    for (std::size_t i = 0; i < dots.size(); ++i) {
      if (heights_[dots[i]] == 0) stops.push_back(i);
    }
    std::stable_sort(stops.begin(), stops.end(), [&](std::size_t a, std::size_t b) {
      return glm::dot(outline[a], line) < glm::dot(outline[b], line);
    });
    std::vector<Chord> chords;
    for (std::size_t i = 1; i < stops.size(); ++i) {
      if (leads_inside(outline, normal, stops[i - 1], outline[stops[i]] - outline[stops[i - 1]])) {
        chords.emplace_back(stops[i - 1], stops[i]);
      }
    }
    return chords;
  }

  /// For a warped or tangled polygon: cuts off each run of corners in front of the plane.
  std::vector<Chord> chords_under_peaks(const Dots& dots) const {
    const Outline outline(rewrite_.dots(), dots);
    std::vector<Chord> chords;
    for (std::size_t start = 0; start < dots.size(); ++start) {
      std::size_t end = outline.next(start);
      if (heights_[dots[start]] != 0 || heights_[dots[end]] <= 0) continue;
      while (heights_[dots[end]] > 0) end = outline.next(end);
      chords.emplace_back(start, end);
    }
    return chords;
  }

  const Mesh mesh_;
  Plane plane_;
  Progress* progress_;
  Rewrite rewrite_;
  EdgeDots added_;
  std::vector<double> heights_;  ///< By dot, new ones too. Exactly zero on the plane.
};

}  // namespace

Edges cut(Mesh& mesh, const Polygons& polygons, const Plane& plane, Progress* progress) {
  return PlaneCutter(mesh, plane, progress).cut(Doubles(mesh, progress).with_twins(polygons));
}

Renumbering erase_behind(Mesh& mesh, const Plane& plane, Progress* progress) {
  return PlaneCutter(mesh, plane, progress).erase_behind();
}

}  // namespace ved::ops
