#include <algorithm>
#include <glm/matrix.hpp>

#include "ops/chains.hpp"
#include "ops/disjoint_sets.hpp"
#include "ops/geometry.hpp"
#include "ops/neighborhood.hpp"
#include "ops/rewrite.hpp"
#include "ops/solid/push_through.hpp"
#include "ops/topology.hpp"
#include "ved/base/error.hpp"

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

  Renumbering run(const Polygons& faces) {
    find_patches();
    topology_.for_each_fan([&](const Fan& fan) { lift(fan); });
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

  void lift(const Fan& fan) {
    const Corner first = fan.corners[0];
    normals_.clear();
    for (const Corner corner : fan.corners) normals_.push_back(topology_.normal(corner));
    const Vec3 step = how_.direction ? *how_.direction : even_step(normals_);
    if (step == Vec3(0)) topology_.require_area(first);
    const Vec3 position = topology_.position(first) + step * how_.distance;

    Patch& patch = patch_of(topology_.face(first));
    DotId dot = topology_.dot(first);
    if (fan.closed && uses_[dot] == fan.corners.size() && !patch.needs_floor()) {
      rewrite_.move_dot(dot, position);
    } else {
      dot = rewrite_.add_dot(position, dot);
    }
    for (const Corner corner : fan.corners) {
      lifted_[corner] = dot;
      patch.swept += glm::dot(step, topology_.normal(corner)) * how_.distance;
    }
  }

  void build(PolygonId face) {
    const Patch& patch = patch_of(face);
    const bool inside_out = patch.needs_floor() && patch.swept < 0;
    const auto put = [&](const Dots& outline) {
      rewrite_.put(face, inside_out ? reversed(outline) : outline);
    };
    const std::vector<Corner> corners = topology_.corners_of(face);
    put(Dots(lifted_.begin() + corners.front(), lifted_.begin() + corners.back() + 1));
    for (const Corner side : corners) {
      const Corner end = topology_.next(side);
      if (topology_.across(side).valid() || topology_.dot(side) == topology_.dot(end)) continue;
      put({topology_.dot(side), topology_.dot(end), lifted_[end], lifted_[side]});
    }
    if (patch.needs_floor()) put(reversed(topology_.mesh().polygon(face)));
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
};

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

Polygons extrude(Mesh& mesh, const Polygons& faces, const Extrusion& how, Progress* progress) {
  const auto lift = [&](Mesh& part, const Polygons& lifted) {
    return FaceExtruder(part, lifted, how, progress).run(lifted);
  };
  if (how.distance < 0) {
    const auto sweep = [&](Mesh& patches) {
      const Polygons all = all_polygons(patches);
      return lift(patches, all)(all);
    };
    if (auto ends = push_through(mesh, faces_among(mesh, faces), how, sweep, progress))
      return *ends;
  }
  return edit_locally(mesh, faces_among(mesh, faces), lift);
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
