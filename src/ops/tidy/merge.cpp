#include <cmath>
#include <functional>

#include "ops/tidy/doubles.hpp"
#include "ops/tidy/joining.hpp"
#include "ved/geometry/predicates.hpp"
#include "ved/ops/tidy.hpp"

namespace ved::ops {
namespace {

/// Takes out edges between convex faces of one group while the result stays convex, the longest
/// first (after Hertel and Mehlhorn).
class ConvexMerger {
 public:
  /// `groups` labels each polygon. Those without a label are left alone.
  ConvexMerger(const Topology& topology, const Polygons& groups, Progress* progress)
      : topology_(topology),
        progress_(progress),
        next_(topology.mesh().corners.size()),
        previous_(next_.size()),
        sets_(topology.mesh().polygon_count()) {
    std::vector<std::tuple<double, EdgeId, Corner>> order;
    for (const Corner side : watched(topology.corners(), progress_, 0, 0.2)) {
      link(side, topology.next(side));
      const Corner other = topology.across(side);
      const PolygonId group = groups[topology.face(side)];
      if (!other.valid() || !group.valid() || group != groups[topology.face(other)]) continue;
      order.emplace_back(-glm::distance(topology.position(side), topology.position(other)),
                         topology.edges().after_corner(side), side);
    }
    std::sort(order.begin(), order.end(), checking(std::less(), progress));
    for (const auto& [length, edge, side] : order) candidates_.push_back(side);
  }

  void merge(Rewrite& rewrite) {
    // A merge can straighten the border between two others, so it pays to go round again.
    constexpr int most_rounds = 16;
    Marks merged(topology_.mesh().polygon_count());
    for (int round = 0; round < most_rounds; ++round) {
      const double share = std::ldexp(0.3, -round);
      const std::size_t before = candidates_.size();
      for (const Corner side : watched(candidates_, progress_, 0.9 - 2 * share, 0.9 - share)) {
        if (try_to_take_out(side))
          merged[topology_.face(side)] = merged[topology_.face(topology_.across(side))] = 1;
      }
      std::erase_if(candidates_, [&](Corner side) { return !next_[side].valid(); });
      if (candidates_.size() == before) break;
    }
    for (const Polygons& group :
         watched(sets_.groups(marked<PolygonId>(merged)), progress_, 0.9, 1)) {
      if (const auto outline = joint_outline(topology_, sets_, group))
        replace_group(rewrite, group, *outline);
    }
  }

 private:
  void link(Corner from, Corner to) {
    next_[from] = to;
    previous_[to] = from;
  }

  bool stays_convex(Corner in, Corner out) const {
    const Vec3& before = topology_.position(in);
    const Vec3& at = topology_.position(out);
    const Vec3& after = topology_.position(next_[out]);
    return turn_sine(before, at, after, topology_.normal(in)) > 1e-7 ||
           is_straight(before, at, after);
  }

  /// Takes out the whole stretch that two faces share, if `first` begins it.
  bool try_to_take_out(Corner first) {
    if (!next_[first].valid()) return false;
    const Corner other_last = topology_.across(first);
    const PolygonId face = topology_.face(first);
    const PolygonId other_face = topology_.face(other_last);
    if (topology_.across(previous_[first]) == next_[other_last] ||
        sets_.root(face) == sets_.root(other_face) ||
        !stays_convex(previous_[first], next_[other_last])) {
      return false;
    }
    Corner last = first;
    while (topology_.across(next_[last]) == previous_[topology_.across(last)]) last = next_[last];
    const Corner other_first = topology_.across(last);
    if (!stays_convex(previous_[other_first], next_[last])) return false;

    const Corner beyond = next_[last];
    link(previous_[first], next_[other_last]);
    link(previous_[other_first], beyond);
    for (Corner side = first; side != beyond;) {
      next_[topology_.across(side)] = {};
      side = std::exchange(next_[side], {});
    }
    sets_.join(face, other_face);
    return true;
  }

  const Topology& topology_;
  Progress* progress_;
  std::vector<Corner> next_;  ///< Along the merged outlines. Not valid for a side taken out.
  std::vector<Corner> previous_;
  DisjointSets<PolygonId> sets_;
  std::vector<Corner> candidates_;
};

/// Tells which dots in a face's plane every shape moves as part of that face, however far it
/// reaches. Only among those does a merged polygon have the poses of its pieces.
class FaceMotion {
 public:
  FaceMotion(const Mesh& mesh, PolygonId id) : mesh_(mesh) {
    if (mesh.layers.empty()) return;
    // Three corners that are far apart.
    const auto corners = mesh.polygon(id);
    const auto arm = [&](DotId dot) { return mesh.dots[dot] - mesh.dots[corners[0]]; };
    const DotId far =
        std::ranges::max(corners, {}, [&](DotId dot) { return glm::length(arm(dot)); });
    frame_ = {corners[0], far, std::ranges::max(corners, {}, [&](DotId dot) {
                return glm::length(glm::cross(arm(far), arm(dot)));
              })};
  }

  bool takes_along(DotId dot, double tolerance) const {
    if (mesh_.layers.empty()) return true;
    const auto [a, b, c] = frame_;
    const Vec3 shares = barycentric({mesh_.dots[a], mesh_.dots[b], mesh_.dots[c]}, mesh_.dots[dot]);
    return mesh_.layers.stay_within({frame_, shares}, dot, Vec3(0), tolerance);
  }

 private:
  const Mesh& mesh_;
  std::array<DotId, 3> frame_;
};

/// Connected faces that look alike and lie in the plane of the first, in every pose. Measuring
/// against that one plane keeps a gentle curve from passing as flat.
DisjointSets<PolygonId> flat_regions(const Topology& topology, const Polygons& faces,
                                     Progress* progress) {
  const Mesh& mesh = topology.mesh();
  const Doubles doubles(mesh, progress);

  DisjointSets<PolygonId> regions(mesh.polygon_count());
  Marks seen(mesh.polygon_count());
  Polygons waiting;
  for (const PolygonId seed : watched(faces, progress, 0.25, 0.4)) {
    const Plane plane{center({mesh, seed}), topology.normal(Corner(mesh.starts[seed]))};
    if (std::exchange(seen[seed], 1)) continue;
    const FaceMotion motion(mesh, seed);
    const auto fits = [&](PolygonId id) {
      const auto outline = mesh.polygon(id);
      return glm::dot(topology.normal(Corner(mesh.starts[id])), plane.normal) > 0.9999 &&
             doubles.look_alike(mesh, id, seed) &&
             std::all_of(outline.begin(), outline.end(), [&](DotId dot) {
               const double tolerance =
                   fold_tolerance / 8 * glm::distance(mesh.dots[dot], plane.point);
               return std::abs(plane.distance_to(mesh.dots[dot])) <= tolerance &&
                      motion.takes_along(dot, tolerance);
             });
    };
    if (!fits(seed)) continue;
    for (waiting = {seed}; !waiting.empty();) {
      stop_if_canceled(progress);
      const PolygonId id = waiting.back();
      waiting.pop_back();
      for (std::size_t side = mesh.starts[id]; side < mesh.starts[id + 1]; ++side) {
        const Corner other = topology.across(Corner(side));
        if (!other.valid() || seen[topology.face(other)] || !fits(topology.face(other))) continue;
        waiting.push_back(topology.face(other));
        seen[waiting.back()] = 1;
        regions.join(seed, waiting.back());
      }
    }
  }
  return regions;
}

}  // namespace

Polygons merge_coplanar(Mesh& mesh, const Polygons& polygons, Progress* progress) {
  const Polygons faces = Doubles(mesh, progress).with_twins(faces_among(mesh, polygons));
  const Topology topology(mesh, faces, Grouping::together, progress);
  DisjointSets<PolygonId> regions = flat_regions(topology, faces, progress);
  Rewrite rewrite(mesh, progress);
  Polygons unfinished(mesh.polygon_count());
  Polygons involved;
  for (const Polygons& region : watched(regions.groups(faces), progress, 0.45, 0.55)) {
    if (region.size() == 1) continue;
    involved.insert(involved.end(), region.begin(), region.end());
    const auto outline = joint_outline(topology, regions, region);
    if (outline && is_convex({mesh.dots.span(), *outline})) {
      replace_group(rewrite, region, *outline);
      continue;
    }
    for (const PolygonId face : watched(region, progress)) {
      if (is_convex({mesh, face})) unfinished[face] = region[0];
    }
  }
  if (involved.empty()) return polygons;
  ConvexMerger(topology, unfinished, Phase(progress, 0.55, 0.9)).merge(rewrite);
  const Renumbering numbers = rewrite.apply();

  std::vector<Need> needs(mesh.dot_count(), Need::always);
  for (const DotId dot : dots_of(mesh, numbers(involved))) needs[dot] = Need::if_bent;
  return drop_needless_dots(mesh, std::move(needs), progress)(numbers(polygons));
}

Polygons split_concave(Mesh& mesh, const Polygons& polygons, Progress* progress) {
  Polygons concave = polygons;
  const auto is_fine = [&](PolygonId id) { return is_convex({mesh, id}); };
  std::erase_if(concave, checking(is_fine, progress));
  concave = Doubles(mesh, progress).with_twins(concave);

  // Each face's first triangle keeps its number, and the others follow in the order of the faces.
  Polygons sources(mesh.polygon_count());
  for (const PolygonId id : concave) {
    sources[id] = id;
    sources.insert(sources.end(), mesh.polygon(id).size() - 3, id);
  }
  Polygons pieces = triangulate(mesh, concave, Phase(progress, 0, 0.3));
  const Topology topology(mesh, pieces, Grouping::together, progress);
  Rewrite rewrite(mesh, progress);
  ConvexMerger(topology, sources, Phase(progress, 0.5, 0.9)).merge(rewrite);
  pieces.insert(pieces.end(), polygons.begin(), polygons.end());
  return rewrite.apply()(pieces);
}

}  // namespace ved::ops
