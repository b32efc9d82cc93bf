#include "target/draw_order/precedence.hpp"

#include <algorithm>
#include <limits>

#include "ved/geometry/box_tree.hpp"
#include "ved/geometry/convex_overlap.hpp"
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
  return std::min(most, 0.01 * glm::length(bounds_of(outline).size()));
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

/// Whether `other` lies beyond one of the facet's sides as seen along `up`, or all but `slack`
/// does.
bool lies_beside(const Mesh& mesh, const Facet& facet, const Facet& other, const Vec3& up,
                 double slack) {
  const Outline outline(mesh.dots.span(), facet.corners);
  const Outline others(mesh.dots.span(), other.corners);
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec3 inward = glm::cross(up, outline[outline.next(i)] - outline[i]);
    const double limit =
        slack * std::max({std::abs(inward.x), std::abs(inward.y), std::abs(inward.z)});
    const auto is_beyond = [&](DotId dot) {
      return glm::dot(others.dots[dot] - outline[i], inward) < limit;
    };
    if (std::ranges::all_of(others.corners, is_beyond)) return true;
  }
  return false;
}

/// A quick test that rules most pairs out.
bool lie_apart(const Mesh& mesh, const Facet& a, const Facet& b) {
  const double slack = std::min(a.slack, b.slack) / 2;
  return lies_beside(mesh, a, b, b.plane.normal, slack) ||
         lies_beside(mesh, b, a, b.plane.normal, slack);
}

/// How far a box reaches from a plane.
double reach_from(const Plane& plane, const Bounds& box) {
  return std::abs(plane.distance_to(box.center())) +
         glm::dot(glm::abs(plane.normal), box.size()) / 2;
}

// A ray from a point of A to a point of B meets both from the front exactly if the first point is
// in front of B's plane, and the second behind A's. So the corners' heights decide it.
void add_pair_rules(const Mesh& mesh, const Facet& a, const Facet& b, CoverRules& found) {
  const auto covers = [&](const Facet& upper, const Facet& lower) {
    found.rules.add(lower.polygon, upper.polygon);
    found.any_cover = true;
  };
  if (a.polygon == b.polygon) return;
  const double slack = std::min(a.slack, b.slack);
  const auto a_over_b = ops::heights_above(b.plane, {mesh.dots.span(), a.corners});
  const auto b_over_a = ops::heights_above(a.plane, {mesh.dots.span(), b.corners});
  if (a_over_b.high > slack && b_over_a.low < -slack) covers(a, b);
  if (b_over_a.high > slack && a_over_b.low < -slack) covers(b, a);
  if (std::min(a_over_b.reach(), b_over_a.reach()) > slack) return;
  if (!lie_on_each_other(mesh, a, b, slack)) return;

  // A decal. The slack is no excuse here, as all of it would vanish.
  const double lift = a_over_b.reach() < b_over_a.reach() ? a_over_b.low + a_over_b.high
                                                          : -b_over_a.low - b_over_a.high;
  if (std::abs(lift) > slack * 1e-3) return covers(lift > 0 ? a : b, lift > 0 ? b : a);
  found.rules.add(a.polygon, b.polygon);
  if (mesh.styles[a.polygon].color == mesh.styles[b.polygon].color) return;
  found.any_cover = true;
  found.decals.emplace(a.polygon, b.polygon);
}

}  // namespace

void add_cover_rules(const Mesh& mesh, CoverRules& found, Progress* progress) {
  const std::vector<Facet> facets = facets_of(mesh);
  std::vector<Bounds> boxes;
  double least_slack = std::numeric_limits<double>::infinity();
  for (const Facet& facet : facets) {
    boxes.push_back(bounds_of({mesh.dots.span(), facet.corners}));
    least_slack = std::min(least_slack, facet.slack);
  }
  const BoxTree tree(boxes);

  Bounds so_far;
  for (std::size_t second = 0; second < facets.size(); ++second) {
    report(progress, 0.3 * second * second / facets.size() / facets.size());
    const Facet& b = facets[second];
    so_far.add(boxes[second]);
    if (reach_from(b.plane, so_far) > least_slack) {
      for (const Facet& a : watched(std::span(facets).first(second), progress))
        add_pair_rules(mesh, a, b, found);
      continue;
    }
    // In a flat drawing, only the facets that overlap have a rule.
    tree.near({boxes[second].min - b.slack, boxes[second].max + b.slack}, [&](std::size_t first) {
      if (first < second && !lie_apart(mesh, facets[first], b))
        add_pair_rules(mesh, facets[first], b, found);
    });
  }
}

CoverRules cover_rules(const Mesh& mesh, Progress* progress) {
  CoverRules found{Precedence(mesh.polygon_count())};
  add_cover_rules(mesh, found, progress);
  return found;
}

std::optional<std::vector<PolygonId>> order_by(const Precedence& required, const Precedence& wanted,
                                               const Progress* progress) {
  std::vector<std::uint32_t> must_wait = required.earlier_counts();
  std::vector<std::uint32_t> should_wait = wanted.earlier_counts();
  std::vector<PolygonId> left;
  for (const PolygonId id : IdRange<PolygonId>(required.size())) left.push_back(id);
  std::vector<PolygonId> order;
  while (!left.empty()) {
    stop_if_canceled(progress);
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
