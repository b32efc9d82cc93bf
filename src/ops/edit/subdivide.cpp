#include "ops/edit/edge_dots.hpp"

#include <cmath>
#include "ops/tidy/doubles.hpp"
#include "ved/geometry/predicates.hpp"
#include "ved/ops/splitting.hpp"
#include "ved/ops/tidy.hpp"

namespace ved::ops {
namespace {

/// True if quads about the face's center would overlap.
bool hides_its_center(const Outline& outline) {
  if (is_convex(outline)) return false;
  const Vec3 middle = center(outline);
  const Vec3 normal = unit_normal(outline);
  for (std::size_t i = 0; i < outline.size(); ++i) {
    if (turn_sine(outline[i], outline[outline.next(i)], middle, normal) < 1e-6) return true;
  }
  return false;
}

/// What Catmull and Clark's rule needs to know of the edges at an old dot.
struct Surroundings {
  Vec3 inner_sum{0};  ///< Over inner edges: the far end, and the mean of the two face centers.
  Vec3 rim_sum{0};    ///< Over the other edges: the far end.
  std::uint32_t inner = 0;
  std::uint32_t rim = 0;
  bool pinned = false;  ///< It also belongs to something that is not being subdivided.

  Vec3 smoothed(const Vec3& position) const {
    const double n = inner;
    if (pinned || inner == 0) return position;
    if (rim == 0) return position * (n - 2) / n + inner_sum / (n * n);
    return rim == 2 ? (position * 6.0 + rim_sum) / 8.0 : position;
  }
};

class Subdivider {
 public:
  Subdivider(Mesh& mesh, const Polygons& polygons, bool smooth, Progress* progress)
      : mesh_(mesh),
        smooth_(smooth),
        progress_(progress),
        doubles_(mesh, progress),
        chosen_(marks_of(mesh.polygon_count(), doubles_.with_twins(polygons))),
        rewrite_(mesh, progress),
        added_(mesh, progress),
        centers_(mesh.polygon_count()),
        surroundings_(smooth ? mesh.dot_count() : 0) {}

  Polygons run() {
    Marks split(added_.table().size());
    for (const PolygonId id : watched(marked<PolygonId>(chosen_), progress_, 0.15, 0.25)) {
      for (std::size_t corner = mesh_.starts[id]; corner < mesh_.starts[id + 1]; ++corner) {
        if (const EdgeId edge = added_.table().after_corner(corner); edge.valid()) split[edge] = 1;
      }
      if (mesh_.polygon(id).size() < (smooth_ ? 3 : 4)) continue;
      centers_[id] = doubles_.is_back(id)
                         ? centers_[doubles_.twin(id)]
                         : rewrite_.add_dot(center({mesh_, id}), mesh_.polygon(id));
    }
    for (const EdgeId edge : watched(marked<EdgeId>(split), progress_, 0.25, 0.4))
      added_.add(edge, rewrite_.add_dot(middle_of(edge),
                                        {added_.table()[edge].a, added_.table()[edge].b, 0.5}));
    if (smooth_) smooth_old_dots();
    for (const PolygonId id : watched(mesh_.polygon_ids(), progress_, 0.4, 0.8)) {
      if (chosen_[id]) {
        put_pieces(id);
      } else if (added_.touches(id)) {
        added_.put_whole(rewrite_, id);
      }
    }
    return rewrite_.apply()(pieces_, progress_);
  }

 private:
  /// Also notes the edge in the surroundings of its ends.
  Vec3 middle_of(EdgeId id) {
    const Edge edge = added_.table()[id];
    const Vec3 middle = (mesh_.dots[edge.a] + mesh_.dots[edge.b]) / 2.0;
    if (!smooth_) return middle;
    Vec3 between_faces(0);
    std::size_t faces = 0;
    bool all_chosen = true;
    for (const EdgeUse& use : added_.table().uses(id)) {
      if (doubles_.is_back(use.polygon)) continue;
      ++faces;
      all_chosen = all_chosen && chosen_[use.polygon];
      if (all_chosen) between_faces += rewrite_.dots()[centers_[use.polygon]] / 2.0;
    }
    const bool inner = all_chosen && faces == 2;
    for (const DotId end : {edge.a, edge.b}) {
      Surroundings& around = surroundings_[end];
      ++(inner ? around.inner : around.rim);
      if (inner) {
        around.inner_sum += mesh_.dots[edge.other(end)] + between_faces;
      } else {
        around.rim_sum += mesh_.dots[edge.other(end)];
      }
    }
    return inner ? (middle + between_faces) / 2.0 : middle;
  }

  void smooth_old_dots() {
    for (const PolygonId id : mesh_.polygon_ids()) {
      if (chosen_[id]) continue;
      for (const DotId dot : mesh_.polygon(id)) surroundings_[dot].pinned = true;
    }
    for (const DotId dot : watched(mesh_.dot_ids(), progress_)) {
      if (surroundings_[dot].inner > 0)
        rewrite_.move_dot(dot, surroundings_[dot].smoothed(mesh_.dots[dot]));
    }
  }

  void put_pieces(PolygonId id) {
    const auto old = mesh_.polygon(id);
    const Dots ring = added_.outline(id);
    if (old.size() < 3 || ring.size() != 2 * old.size()) {
      for (const PolygonId piece : added_.put_whole(rewrite_, id)) pieces_.push_back(piece);
      return;
    }
    const DotId hub = centers_[id];
    for (std::size_t i = 0; i < ring.size(); i += 2) {
      const DotId before = ring[(i + ring.size() - 1) % ring.size()];
      pieces_.push_back(hub.valid()
                            ? rewrite_.put(id, std::array{ring[i], ring[i + 1], hub, before})
                            : rewrite_.put(id, std::array{ring[i], ring[i + 1], before}));
    }
    if (!hub.valid()) pieces_.push_back(rewrite_.put(id, std::array{ring[1], ring[3], ring[5]}));
  }

  const Mesh mesh_;
  bool smooth_;
  Progress* progress_;
  Doubles doubles_;
  Marks chosen_;
  Rewrite rewrite_;
  EdgeDots added_;
  Dots centers_;  ///< By polygon.
  std::vector<Surroundings> surroundings_;
  Polygons pieces_;
};

void require_room_for_levels(const Mesh& mesh, const Polygons& polygons, const Subdivision& how) {
  Counts more;
  for (const PolygonId id : polygons) {
    const std::size_t corners = mesh.polygon(id).size();
    const bool makes_triangles = corners == 3 && !how.smooth;
    const std::size_t pieces = corners < 3
                                   ? std::size_t{1} << (corners - 1) * how.levels
                                   : (makes_triangles ? 4 : corners) << 2 * (how.levels - 1);
    more.polygons += pieces - 1;
    more.corners += pieces * (corners < 3 || makes_triangles ? corners : 4) - corners;
  }
  require_room(mesh, more);
}

}  // namespace

Polygons subdivide(Mesh& mesh, const Polygons& polygons, const Subdivision& how,
                   Progress* progress) {
  require_room_for_levels(mesh, polygons, how);
  Mesh result = mesh;
  Polygons pieces;
  Polygons awkward;
  for (const PolygonId id : watched(polygons, progress))
    (hides_its_center({mesh, id}) ? awkward : pieces).push_back(id);
  if (!awkward.empty()) {
    for (const PolygonId id : split_concave(result, awkward, Phase(progress))) pieces.push_back(id);
  }
  pieces = sorted(std::move(pieces));
  for (int level = 0; level < how.levels; ++level) {
    // Each level takes four times as long as the one before.
    const double end = std::ldexp(1.0, 2 * (level + 1 - how.levels));
    pieces = Subdivider(result, pieces, how.smooth, Phase(progress, level == 0 ? 0 : end / 4, end))
                 .run();
  }
  mesh = std::move(result);
  return pieces;
}

}  // namespace ved::ops
