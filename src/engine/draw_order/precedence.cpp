#include "engine/draw_order/precedence.hpp"

#include <algorithm>

#include "engine/convex_overlap.hpp"
#include "ops/box_tree.hpp"
#include "ved/ops/bsp.hpp"
#include "ved/ops/bsp_pieces.hpp"

namespace ved {
namespace {

/// A flat, convex part of a face.
struct Facet {
  PolygonId polygon;
  std::vector<DotId> corners;
  Plane plane;
  double slack = 0;  ///< Unevenness up to this is rounding, and no shape.
};

double slack_of(const Outline& outline, double most) {
  return std::min(most, 0.01 * glm::length(ops::bounds_of(outline).size()));
}

std::vector<Facet> facets_of(const Mesh& mesh) {
  const double most = ops::invisible_slack(mesh);
  std::vector<Facet> facets;
  for (const PolygonId id : mesh.polygon_ids()) {
    const double slack = slack_of({mesh, id}, most);
    for (const std::vector<DotId>& corners : ops::flat_convex_pieces({mesh, id}, slack)) {
      const Plane plane = ops::plane_of({mesh.dots.span(), corners});
      if (plane.normal != Vec3(0)) facets.push_back({id, corners, plane, slack});
    }
  }
  return facets;
}

bool lie_on_each_other(const Mesh& mesh, const Facet& a, const Facet& b, double margin) {
  if (glm::dot(a.plane.normal, b.plane.normal) <= 0) return false;
  const auto places = [&](const Facet& facet) {
    std::vector<Vec3> dots;
    for (const DotId dot : facet.corners) dots.push_back(mesh.dots[dot]);
    return dots;
  };
  return !part_over(places(a), places(b), b.plane.normal, margin).empty();
}

}  // namespace

// A ray from a point of A to a point of B meets both from the front exactly if the first point is
// in front of B's plane, and the second behind A's. So the corners' heights decide it.
void add_cover_rules(const Mesh& mesh, CoverRules& found, Progress* progress) {
  const std::vector<Facet> facets = facets_of(mesh);
  const auto covers = [&](const Facet& upper, const Facet& lower) {
    found.rules.add(lower.polygon, upper.polygon);
    found.any_cover = true;
  };
  for (std::size_t second = 0; second < facets.size(); ++second) {
    report(progress, 0.3 * second * second / facets.size() / facets.size());
    const Facet& b = facets[second];
    for (const Facet& a : std::span(facets).first(second)) {
      if (a.polygon == b.polygon) continue;
      const double slack = std::min(a.slack, b.slack);
      const auto a_over_b = ops::heights_above(b.plane, {mesh.dots.span(), a.corners});
      const auto b_over_a = ops::heights_above(a.plane, {mesh.dots.span(), b.corners});
      if (a_over_b.high > slack && b_over_a.low < -slack) covers(a, b);
      if (b_over_a.high > slack && a_over_b.low < -slack) covers(b, a);
      if (std::min(a_over_b.reach(), b_over_a.reach()) > slack) continue;
      if (!lie_on_each_other(mesh, a, b, slack)) continue;

      // A decal. The slack is no excuse here, as all of it would vanish.
      const double lift = a_over_b.reach() < b_over_a.reach() ? a_over_b.low + a_over_b.high
                                                              : -b_over_a.low - b_over_a.high;
      if (std::abs(lift) <= slack * 1e-3) {
        found.rules.add(a.polygon, b.polygon);
        if (mesh.styles[a.polygon].color == mesh.styles[b.polygon].color) continue;
        found.any_cover = true;
        found.decals.emplace(a.polygon, b.polygon);
      } else {
        covers(lift > 0 ? a : b, lift > 0 ? b : a);
      }
    }
  }
}

CoverRules cover_rules(const Mesh& mesh, Progress* progress) {
  CoverRules found{Precedence(mesh.polygon_count())};
  add_cover_rules(mesh, found, progress);
  return found;
}

std::optional<std::vector<PolygonId>> order_by(const Precedence& required,
                                               const Precedence& wanted) {
  std::vector<std::uint32_t> must_wait = required.earlier_counts();
  std::vector<std::uint32_t> should_wait = wanted.earlier_counts();
  std::vector<PolygonId> left;
  for (const PolygonId id : IdRange<PolygonId>(required.size())) left.push_back(id);
  std::vector<PolygonId> order;
  while (!left.empty()) {
    const auto next = std::min_element(left.begin(), left.end(), [&](PolygonId a, PolygonId b) {
      return std::pair(must_wait[a], should_wait[a]) < std::pair(must_wait[b], should_wait[b]);
    });
    if (must_wait[*next] > 0) return std::nullopt;
    order.push_back(*next);
    left.erase(next);
    for (const PolygonId id : left) {
      must_wait[id] -= static_cast<int>(required.has(order.back(), id));
      should_wait[id] -= static_cast<int>(wanted.has(order.back(), id));
    }
  }
  return order;
}

}  // namespace ved
