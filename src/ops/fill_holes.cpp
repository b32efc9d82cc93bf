#include <algorithm>
#include <map>
#include <numbers>

#include "ops/chains.hpp"
#include "ops/geometry.hpp"
#include "ops/rewrite.hpp"
#include "ops/topology.hpp"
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
    const double angle = std::atan2(forward ? sine : -sine, glm::dot(back, onward));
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

}  // namespace

Polygons fill_holes(Mesh& mesh, const Dots& dots) {
  const Topology topology(mesh, all_polygons(mesh), Grouping::each);
  const EdgeTable& table = topology.edges();
  Edges rims;
  for (const EdgeId edge : table.ids()) {
    if (table.uses(edge).size() < 2) rims.push_back(table[edge]);
  }
  const Marks wanted = marks_of(mesh.dot_count(), dots);
  const std::vector<Style> styles = styles_by_edge(mesh, table);
  Rewrite rewrite(mesh);
  Polygons lids;
  Edges covered;
  for (Chain& chain : chains_of(mesh.dot_count(), rims, RimPreference(topology))) {
    if (!chain.closed ||
        std::none_of(chain.dots.begin(), chain.dots.end(), [&](DotId dot) { return wanted[dot]; }))
      continue;
    if (!turn_to_continue_faces(chain, mesh, table)) {
      // A loop of lines has no side yet. Face it along an axis: right, up, or toward the viewer.
      const Vec3 area = area_vector({mesh.dots.span(), chain.dots});
      if (area[index_of(dominant_axis(area))] < 0) chain.reverse();
    }
    lids.push_back(rewrite.add(chain.dots, commonest_style(chain, table, styles)));
    for (std::size_t i = 0; i < chain.edge_count(); ++i) covered.push_back(chain.edge(i));
  }
  if (lids.empty()) return {};
  for (const PolygonId line : lines_along(mesh, sorted(std::move(covered)))) rewrite.erase(line);
  lids = rewrite.apply()(lids);

  // A hole without width is a crack, which needs a seam and no lid.
  Polygons slivers = lids;
  std::erase_if(slivers, [&](PolygonId id) {
    return has_area({mesh, id}) || crosses_itself({mesh, id});
  });
  return slivers.empty() ? lids : remove_slivers(mesh, slivers)(lids);
}

}  // namespace ved::ops
