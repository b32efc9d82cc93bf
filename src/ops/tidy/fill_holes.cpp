#include <algorithm>
#include <map>
#include <numbers>
#include <numeric>

#include "ops/chains.hpp"
#include "ops/rewrite.hpp"
#include "ops/solid/holed_region.hpp"
#include "ops/topology.hpp"
#include "ved/base/portable_math.hpp"
#include "ved/geometry/box_tree.hpp"
#include "ved/geometry/predicates.hpp"
#include "ved/ops/tidy.hpp"

namespace ved::ops {
namespace {

/// Where holes touch at a dot, tells which rim goes on with which: the next one around the dot, on
/// the side away from the face.
class RimPreference {
 public:
  explicit RimPreference(const Topology& topology) : topology_(topology) {}

  double operator()(DotId before, DotId dot, DotId after) const {
    const Corner from = side_between(before, dot);
    const Corner to = side_between(dot, after);
    if (!from.valid() || !to.valid()) return from.valid() == to.valid() ? 0 : -20;
    const bool forward = topology_.dot(from) == before;
    if ((topology_.dot(to) == dot) != forward) return -10;
    const Vec3 normal = topology_.normal(from) + topology_.normal(to);
    const Vec3 back = topology_.mesh().dots[before] - topology_.mesh().dots[dot];
    const Vec3 onward = topology_.mesh().dots[after] - topology_.mesh().dots[dot];
    const double sine = glm::dot(glm::cross(back, onward), unit_or_zero(normal));
    const double angle = portable::atan2(forward ? sine : -sine, glm::dot(back, onward));
    return angle > 0 ? -angle : -angle - 2 * std::numbers::pi;
  }

 private:
  Corner side_between(DotId a, DotId b) const {
    const auto uses = topology_.edges().uses(topology_.edges().find(Edge::between(a, b)));
    return uses.empty() ? Corner() : Corner(uses[0].corner);
  }

  const Topology& topology_;
};

Style commonest_style(const Chain& chain, const EdgeTable& table,
                      const std::vector<Style>& styles) {
  std::map<ColorIndex, std::size_t> votes;
  for (std::size_t i = 0; i < chain.edge_count(); ++i)
    ++votes[styles[table.find(chain.edge(i))].color];
  return {std::max_element(votes.begin(), votes.end(), [](const auto& a, const auto& b) {
            return a.second < b.second;
          })->first};
}

/// A closed chain of open edges, in the direction that a lid on it would run.
struct Rim {
  Chain chain;
  bool has_faces = false;
  Vec3 area{0};
  Vec3 normal{0};
  // The mean way that its faces lead from it: to the lid's front, and away from the lid's middle.
  double rise = 0;
  double spread = 0;
  std::vector<std::size_t> inner;  ///< Rims that bound the same opening from inside.
  bool is_inner = false;
};

Rim rim_of(Chain chain, const Topology& topology) {
  const Mesh& mesh = topology.mesh();
  const EdgeTable& table = topology.edges();
  Rim rim{.has_faces = turn_to_continue_faces(chain, mesh, table)};
  rim.area = area_vector({mesh.dots.span(), chain.dots});
  // A loop of lines has no side yet. Face it along an axis: right, up, or toward the viewer.
  if (!rim.has_faces && rim.area[index_of(dominant_axis(rim.area))] < 0) {
    chain.reverse();
    rim.area = -rim.area;
  }
  rim.normal = unit_or_zero(rim.area);
  for (std::size_t i = 0; i < chain.edge_count(); ++i) {
    const Vec3 along = unit_or_zero(mesh.dots[chain.after(i)] - mesh.dots[chain.dots[i]]);
    for (const EdgeUse& use : table.uses(table.find(chain.edge(i)))) {
      const Vec3 way = topology.inward(Corner(use.corner)) / (1.0 * chain.edge_count());
      rim.rise += glm::dot(way, rim.normal);
      rim.spread += glm::dot(way, glm::cross(along, rim.normal));
    }
  }
  rim.chain = std::move(chain);
  return rim;
}

/// Whether the opening is the ring between two rims. It is if they lie in one plane, unless the
/// ring is there already, as in a sheet with a hole. At different heights, it is if walls lead back
/// from both, as a pipe's do.
bool make_a_ring(const Mesh& mesh, const Rim& outer, const Rim& inner) {
  const double alignment = glm::dot(outer.normal, inner.normal);
  if (glm::length(inner.area) >= glm::length(outer.area) || outer.has_faces != inner.has_faces ||
      (inner.has_faces ? alignment > -0.7 : std::abs(alignment) < 0.99) || inner.spread > 0.9) {
    return false;
  }
  const Outline outline(mesh.dots.span(), outer.chain.dots);
  const Plane plane{center(outline), outer.normal};
  const bool has_walls = inner.rise > 0.5 && outer.rise < -0.5;
  const double reach = glm::length(bounds_of(outline).size()) * (has_walls ? 0.5 : 0.001);
  return std::ranges::all_of(inner.chain.dots, [&](DotId dot) {
    return std::abs(plane.distance_to(mesh.dots[dot])) <= reach &&
           std::ranges::find(outline.corners, dot) == outline.corners.end() &&
           encloses(outline, outer.normal, mesh.dots[dot]);
  });
}

/// Gives each rim to the nearest one around it, the largest first. What lies in a ring's hole
/// starts anew.
void find_rings(const Mesh& mesh, std::vector<Rim>& rims, Progress* progress) {
  std::vector<Bounds> reaches;
  for (const Rim& rim : watched(rims, progress)) {
    Bounds& box = reaches.emplace_back(bounds_of({mesh.dots.span(), rim.chain.dots}));
    const Vec3 margin = glm::abs(rim.normal) * glm::length(box.size()) / 2.0;
    box = {box.min - margin, box.max + margin};
  }
  const BoxTree tree(reaches, progress);
  std::vector<std::size_t> order(rims.size());
  std::iota(order.begin(), order.end(), 0);
  const auto is_larger = [&](std::size_t a, std::size_t b) {
    return glm::length(rims[a].area) > glm::length(rims[b].area);
  };
  std::stable_sort(order.begin(), order.end(), checking(is_larger, progress));
  for (const std::size_t number : watched(order, progress, 0.5, 0.7)) {
    Rim& rim = rims[number];
    const Vec3& place = mesh.dots[rim.chain.dots[0]];
    const auto gap_to = [&](const Rim& outer) {
      return std::sqrt(glm::length(outer.area)) +
             std::abs(glm::dot(place - mesh.dots[outer.chain.dots[0]], outer.normal));
    };
    Rim* nearest = nullptr;
    tree.near({place, place}, [&](std::size_t other) {
      if ((nearest == nullptr || gap_to(rims[other]) < gap_to(*nearest)) &&
          make_a_ring(mesh, rims[other], rim))
        nearest = &rims[other];
    });
    if (nearest == nullptr || nearest->is_inner) continue;
    nearest->inner.push_back(number);
    rim.is_inner = true;
    if (glm::dot(rim.normal, nearest->normal) > 0) rim.chain.reverse();
  }
}

bool are_level(const Mesh& mesh, const Rim& outer, std::vector<Dots> rims) {
  const Plane plane{mesh.dots[outer.chain.dots[0]], outer.normal};
  const double slack = fold_tolerance / 8 * std::sqrt(glm::length(outer.area));
  rims.push_back(outer.chain.dots);
  return std::ranges::all_of(rims, [&](const Dots& rim) {
    return std::ranges::all_of(
        rim, [&](DotId dot) { return std::abs(plane.distance_to(mesh.dots[dot])) <= slack; });
  });
}

}  // namespace

Polygons fill_holes(Mesh& mesh, const Dots& dots, Progress* progress) {
  const Topology topology(mesh, all_polygons(mesh), Grouping::each, progress);
  const EdgeTable& table = topology.edges();
  Edges open;
  for (const EdgeId edge : table.ids()) {
    if (table.uses(edge).size() < 2) open.push_back(table[edge]);
  }
  std::vector<Rim> rims;
  for (Chain& chain : watched(chains_of(mesh.dot_count(), open, RimPreference(topology), progress),
                              progress, 0.3, 0.5)) {
    if (chain.closed) rims.push_back(rim_of(std::move(chain), topology));
  }
  find_rings(mesh, rims, progress);

  const Marks wanted = marks_of(mesh.dot_count(), dots);
  const std::vector<Style> styles = styles_by_edge(mesh, table);
  Rewrite rewrite(mesh, progress);
  Polygons lids;
  Polygons slopes;
  Edges covered;
  for (const Rim& rim : watched(rims, progress, 0.7, 0.8)) {
    std::vector<const Chain*> chains{&rim.chain};
    for (const std::size_t inner : rim.inner) chains.push_back(&rims[inner].chain);
    const auto is_wanted = [&](const Chain* chain) {
      return std::ranges::any_of(chain->dots, [&](DotId dot) { return wanted[dot]; });
    };
    if (rim.is_inner || std::ranges::none_of(chains, is_wanted)) continue;
    std::vector<Dots> holes;
    for (const Chain* chain : chains) {
      for (std::size_t i = 0; i < chain->edge_count(); ++i) covered.push_back(chain->edge(i));
      if (chain != &rim.chain) holes.push_back(chain->dots);
    }
    const Style style = commonest_style(rim.chain, table, styles);
    if (holes.empty()) {
      lids.push_back(rewrite.add(rim.chain.dots, style));
      continue;
    }
    if (are_level(mesh, rim, holes)) {
      for (const Dots& piece : polygons_between(mesh.dots.span(), rim.chain.dots, holes))
        lids.push_back(rewrite.add(piece, style));
    } else {
      for (const Dots& triangle : triangles_between(mesh.dots.span(), rim.chain.dots, holes))
        slopes.push_back(rewrite.add(triangle, style));
    }
  }
  if (covered.empty()) return {};
  for (const PolygonId line : lines_along(mesh, sorted(std::move(covered)))) rewrite.erase(line);
  const Renumbering numbers = rewrite.apply();
  lids = numbers(lids);
  if (!slopes.empty()) {
    // The new faces are the last, also after merging.
    const std::size_t first_new = mesh.polygon_count() - lids.size() - slopes.size();
    merge_coplanar(mesh, numbers(slopes), Phase(progress, 0.9, 1));
    lids =
        ids_where<PolygonId>(mesh.polygon_count(), [&](PolygonId id) { return id >= first_new; });
  }

  // A hole without width is a crack, which needs a seam and no lid.
  Polygons slivers = lids;
  std::erase_if(slivers, [&](PolygonId id) {
    return has_area({mesh, id}) || crosses_itself({mesh, id});
  });
  return slivers.empty() ? lids : remove_slivers(mesh, slivers, Phase(progress, 0.9, 1))(lids);
}

}  // namespace ved::ops
