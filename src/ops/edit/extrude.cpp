#include "ops/edit/extrude.hpp"

#include <algorithm>
#include <glm/matrix.hpp>

#include "ops/chains.hpp"
#include "ops/disjoint_sets.hpp"
#include "ops/edit/wall/fitting.hpp"
#include "ops/flaws.hpp"
#include "ops/geometry.hpp"
#include "ops/neighborhood.hpp"
#include "ops/rewrite.hpp"
#include "ops/solid/push_through.hpp"
#include "ops/topology.hpp"
#include "ved/base/error.hpp"
#include "ved/geometry/predicates.hpp"
#include "ved/ops/mending.hpp"

namespace ved::ops {
namespace {

/// The step that goes 1 along each of the unit vectors, as nearly as can be.
Vec3 even_step(std::span<const Vec3> ways) {
  constexpr std::size_t most_to_compare = 8;
  constexpr double longest = 8;
  Vec3 sum(0);
  Mat3 spread(0);
  double count = 0;
  for (auto way = ways.begin(); way != ways.end(); ++way) {
    // Coplanar faces must not outvote the others.
    const auto alike = [&](const Vec3& other) { return glm::dot(other, *way) > 1 - 1e-9; };
    if (*way == Vec3(0) ||
        (ways.size() <= most_to_compare && std::any_of(ways.begin(), way, alike)))
      continue;
    sum += *way;
    spread += glm::outerProduct(*way, *way);
    ++count;
  }
  if (count == 1 || glm::length(sum) < 1e-9) return sum;
  const bool spans_space = glm::determinant(spread / count) > 1e-4;
  const Vec3 step = spans_space ? glm::inverse(spread) * sum : sum * count / glm::dot(sum, sum);
  return step * std::min(1.0, longest / glm::length(step));
}

/// A connected set of the faces being extruded.
struct Patch {
  bool has_rim = false;
  bool has_neighbor = false;
  double swept = 0;  ///< Negative if it moves backward.

  bool needs_floor() const { return has_rim && !has_neighbor; }
};

class FaceExtruder {
 public:
  FaceExtruder(Mesh& mesh, const Polygons& faces, const Extrusion& how, Progress* progress)
      : how_(how),
        progress_(progress),
        topology_(mesh, faces, how.grouping, progress),
        rewrite_(mesh, progress),
        sets_(mesh.polygon_count()),
        patches_(mesh.polygon_count()),
        lifted_(mesh.corners.size()),
        uses_(mesh.dot_count()) {
    for (const DotId dot : mesh.corners) ++uses_[dot];
  }

  void lift_evenly() {
    find_patches();
    topology_.for_each_fan([&](const Fan& fan) { lift(fan); });
  }

  /// Short edges collapse, and the faces stop short where they would turn inside out.
  Narrowing lift_as_far_as_fits(const Polygons& faces) {
    find_patches();
    has_collapses_ = true;
    const double sense = std::copysign(1.0, how_.distance);
    MeshBuilder start;
    std::vector<Vec3> steps;
    Dots origins;
    topology_.for_each_fan([&](const Fan& fan) {
      steps.push_back(step_of(fan) * sense);
      origins.push_back(topology_.dot(fan.corners[0]));
      const DotId dot = start.add_dot(topology_.position(fan.corners[0]));
      for (const Corner corner : fan.corners) lifted_[corner] = dot;
    });
    WallPlan::Rim rim;
    for (const PolygonId face : watched(faces, progress_)) {
      for (const Corner side : topology_.corners_of(face)) {
        start.corners.push_back(lifted_[side]);
        if (!topology_.across(side).valid())
          rim.emplace_back(lifted_[side], lifted_[topology_.next(side)]);
      }
      start.close_polygon({});
    }
    const WallPlan plan(start.finish(), sense, std::move(steps), std::move(rim), progress_);
    const WallFitting fitting(plan, std::abs(how_.distance), Piercing::allowed, progress_);
    const Dots added = fitting.back().add_dots(rewrite_, origins);
    for (const Corner corner : topology_.corners()) lifted_[corner] = added[lifted_[corner]];
    return fitting.narrowing();
  }

  /// True if a lifted face has got an error, or a wall is folded.
  bool has_folds(const Polygons& faces) const {
    const Mesh& mesh = topology_.mesh();
    const auto is_folded = [&](PolygonId face) {
      const Outline before(mesh, face);
      const Outline after(rewrite_.dots(),
                          std::span(lifted_).subspan(mesh.starts[face], before.size()));
      return is_flawed(after) && !is_flawed(before);
    };
    const auto has_folded_wall = [&](Corner side) {
      if (topology_.across(side).valid()) return false;
      const Corner end = topology_.next(side);
      const std::array dots{topology_.dot(side), topology_.dot(end), lifted_[end], lifted_[side]};
      const Outline wall(rewrite_.dots(), dots);
      return !is_convex(wall) && crosses_itself(wall);
    };
    return std::ranges::any_of(faces, checking(is_folded, progress_)) ||
           std::ranges::any_of(topology_.corners(), checking(has_folded_wall, progress_));
  }

  Renumbering finish(const Polygons& faces) {
    for (const PolygonId face : watched(faces, progress_, 0.4, 0.9)) build(face);
    return rewrite_.apply();
  }

 private:
  Patch& patch_of(PolygonId face) { return patches_[sets_.root(face)]; }

  void find_patches() {
    std::size_t walls = 0;
    for (const Corner side : watched(topology_.corners(), progress_)) {
      const Corner other = topology_.across(side);
      if (other.valid()) sets_.join(topology_.face(side), topology_.face(other));
    }
    for (const Corner side : watched(topology_.corners(), progress_)) {
      if (topology_.across(side).valid()) continue;
      Patch& patch = patch_of(topology_.face(side));
      patch.has_rim = true;
      patch.has_neighbor = patch.has_neighbor || topology_.faces_along(side) > 1;
      ++walls;
    }
    require_room(topology_.mesh(), {walls, walls, 4 * walls});
  }

  /// For a distance of 1. It also adds to what the patch sweeps.
  Vec3 step_of(const Fan& fan) {
    const Corner first = fan.corners[0];
    normals_.clear();
    for (const Corner corner : fan.corners) normals_.push_back(topology_.normal(corner));
    const Vec3 step = how_.direction ? *how_.direction : even_step(normals_);
    if (step == Vec3(0)) topology_.require_area(first);
    for (const Vec3& normal : normals_)
      patch_of(topology_.face(first)).swept += glm::dot(step, normal) * how_.distance;
    return step;
  }

  void lift(const Fan& fan) {
    const Corner first = fan.corners[0];
    const Vec3 position = topology_.position(first) + step_of(fan) * how_.distance;
    DotId dot = topology_.dot(first);
    if (fan.closed && uses_[dot] == fan.corners.size() &&
        !patch_of(topology_.face(first)).needs_floor()) {
      rewrite_.move_dot(dot, position);
    } else {
      dot = rewrite_.add_dot(position, dot);
    }
    for (const Corner corner : fan.corners) lifted_[corner] = dot;
  }

  void build(PolygonId face) {
    const Patch& patch = patch_of(face);
    const bool inside_out = patch.needs_floor() && patch.swept < 0;
    const auto add = [&](const Dots& outline) {
      rewrite_.add_from(face, inside_out ? reversed(outline) : outline);
    };
    const std::vector<Corner> corners = topology_.corners_of(face);
    Dots top(lifted_.begin() + corners.front(), lifted_.begin() + corners.back() + 1);
    if (has_collapses_) drop_doubled_corners(top);
    if (top.size() < 3) {
      rewrite_.erase(face);
    } else {
      rewrite_.put(face, inside_out ? reversed(top) : top);
    }
    for (const Corner side : corners) {
      const Corner end = topology_.next(side);
      if (topology_.across(side).valid() || topology_.dot(side) == topology_.dot(end)) continue;
      Dots wall{topology_.dot(side), topology_.dot(end), lifted_[end], lifted_[side]};
      drop_doubled_corners(wall);
      add(wall);
    }
    if (patch.needs_floor()) add(reversed(topology_.mesh().polygon(face)));
  }

  const Extrusion& how_;
  Progress* progress_;
  Topology topology_;
  Rewrite rewrite_;
  DisjointSets<PolygonId> sets_;
  std::vector<Patch> patches_;  ///< Under each set's root.
  Dots lifted_;                 ///< By corner.
  std::vector<std::uint32_t> uses_;
  std::vector<Vec3> normals_;
  bool has_collapses_ = false;
};

Renumbering lift_faces(Mesh& mesh, const Polygons& faces, const Extrusion& how, Progress* progress,
                       Narrowing& narrowing) {
  Mesh result = mesh;
  std::optional<FaceExtruder> extruder(std::in_place, result, faces, how, progress);
  extruder->lift_evenly();
  narrowing = {};
  if (!how.direction && extruder->has_folds(faces))
    narrowing = extruder.emplace(result, faces, how, progress).lift_as_far_as_fits(faces);
  Renumbering numbers = extruder->finish(faces);
  // An extrusion by nothing is the first half of a move, which will give its walls their area.
  if (Polygons none; how.distance != 0) {
    if (const auto mended =
            mend_new_errors(result, mesh, none, Untangling::twisted_faces, progress))
      numbers = numbers.then(*mended);
  }
  mesh = std::move(result);
  return numbers;
}

Vec3 natural_way(const Mesh& mesh, const EdgeTable& table, EdgeId id) {
  const Edge edge = table[id];
  const Vec3 along = unit_or_zero(mesh.dots[edge.b] - mesh.dots[edge.a]);
  const auto uses = table.uses(id);
  Vec3 sum(0);
  for (const EdgeUse& use : uses) sum += unit_normal({mesh, use.polygon});
  if (uses.size() == 1)
    sum = glm::cross(mesh.corners[uses[0].corner] == edge.a ? along : -along, sum);
  if (glm::length(sum) > 1e-9) return glm::normalize(sum);
  return unit_vector(std::abs(along.z) > 0.99 ? Axis::y : Axis::z);
}

}  // namespace

Polygons extrude_unchecked(Mesh& faces, double distance, Progress* progress) {
  const Polygons all = all_polygons(faces);
  const Extrusion how{distance};
  FaceExtruder extruder(faces, all, how, progress);
  extruder.lift_evenly();
  return extruder.finish(all)(all);
}

Polygons extrude(Mesh& mesh, const Polygons& faces, const Extrusion& how, Progress* progress,
                 Narrowing* narrowing) {
  Narrowing found;
  const auto lift = [&](Mesh& part, const Polygons& lifted) {
    return lift_faces(part, lifted, how, progress, found);
  };
  const auto sweep = [&](Mesh& patches) {
    const Polygons all = all_polygons(patches);
    return lift(patches, all)(all);
  };
  std::optional<Polygons> ends;
  if (how.distance < 0) ends = push_through(mesh, faces_among(mesh, faces), how, sweep, progress);
  if (!ends) ends = edit_locally(mesh, faces_among(mesh, faces), lift);
  if (narrowing != nullptr) narrowing->add(found);
  return std::move(*ends);
}

Edges extrude(Mesh& mesh, const Edges& edges, const Extrusion& how, Progress* progress) {
  require_room(mesh, {edges.size(), edges.size(), 4 * edges.size()});
  const EdgeTable table(mesh, progress);
  std::vector<Vec3> ways;
  for (const Edge edge : watched(edges, progress, 0.1, 0.3))
    ways.push_back(natural_way(mesh, table, table.find(edge)));
  const Buckets<Vec3> ways_at(mesh.dot_count(), [&](const auto& put) {
    for (std::size_t i = 0; i < edges.size(); ++i) {
      stop_if_canceled(progress);
      put(edges[i].a, ways[i]);
      put(edges[i].b, ways[i]);
    }
  });
  Rewrite rewrite(mesh, progress);
  Dots far(mesh.dot_count());
  for (const DotId dot : dots_of(mesh, edges)) {
    const Vec3 step = how.direction ? *how.direction : even_step(ways_at[dot]);
    far[dot] = rewrite.add_dot(mesh.dots[dot] + step * how.distance, dot);
  }

  const std::vector<Style> styles = styles_by_edge(mesh, table);
  Edges far_edges;
  for (Chain& chain :
       watched(chains_of(mesh.dot_count(), edges, {}, progress), progress, 0.6, 0.9)) {
    const Vec3 step = rewrite.dots()[far[chain.dots[0]]] - mesh.dots[chain.dots[0]];
    if (glm::dot(area_vector({mesh.dots.span(), chain.dots}), step) < 0) chain.reverse();
    for (std::size_t i = 0; i < chain.edge_count(); ++i) {
      DotId from = chain.dots[i];
      DotId to = chain.after(i);
      const EdgeId edge = table.find(chain.edge(i));
      const auto uses = table.uses(edge);
      if (uses.size() == 1 && mesh.corners[uses[0].corner] == from) std::swap(from, to);
      rewrite.add(std::array{from, to, far[to], far[from]}, styles[edge]);
      far_edges.push_back(Edge::between(far[from], far[to]));
    }
  }
  for (const PolygonId line : lines_along(mesh, edges)) rewrite.erase(line);
  return rewrite.apply()(far_edges, progress);
}

Dots extrude(Mesh& mesh, const Dots& dots, const Extrusion& how, Style style, Progress* progress) {
  require_room(mesh, {dots.size(), dots.size(), 2 * dots.size()});
  const Vec3 step = how.direction.value_or(unit_vector(Axis::z)) * how.distance;
  Rewrite rewrite(mesh, progress);
  Dots ends;
  for (const DotId dot : dots) {
    ends.push_back(rewrite.add_dot(mesh.dots[dot] + step, dot));
    rewrite.add(std::array{dot, ends.back()}, style);
  }
  return rewrite.apply()(ends);
}

}  // namespace ved::ops
