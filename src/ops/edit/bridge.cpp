#include <algorithm>

#include "ops/chains.hpp"
#include "ops/disjoint_sets.hpp"
#include "ops/geometry.hpp"
#include "ops/rewrite.hpp"
#include "ops/topology.hpp"
#include "ved/base/error.hpp"
#include "ved/base/text.hpp"

namespace ved::ops {
namespace {

/// One end of a bridge. New faces run along the chain.
struct Bank {
  Chain chain;
  bool anchored = false;  ///< Faces along it decide its direction.
};

using Banks = std::array<Bank, 2>;

Banks banks_of(const Mesh& mesh, const EdgeTable& table, const Edges& edges, Progress* progress) {
  std::vector<Chain> chains = chains_of(mesh.dot_count(), edges, {}, progress);
  if (chains.size() != 2) {
    fail("a bridge needs two separate rims or patches of faces, but the selection makes {}",
         with_commas(chains.size()));
  }
  if (chains[0].closed != chains[1].closed) fail("one rim is a closed loop, and the other is not");
  if (dots_of(mesh, edges).size() < chains[0].dots.size() + chains[1].dots.size())
    fail("the two rims touch");
  Banks banks{Bank{std::move(chains[0])}, Bank{std::move(chains[1])}};
  for (Bank& bank : banks) bank.anchored = turn_to_continue_faces(bank.chain, mesh, table);
  return banks;
}

/// Faces between the banks run along them in opposite directions, unless they twist.
void untwist(const Mesh& mesh, Banks& banks) {
  if (!banks[0].anchored) std::swap(banks[0], banks[1]);
  const auto outline = [&](const Bank& bank) { return Outline(mesh.dots.span(), bank.chain.dots); };
  const Vec3 across = unit_or_zero(center(outline(banks[1])) - center(outline(banks[0])));
  const auto heading = [&](const Bank& bank) {
    const Dots& dots = bank.chain.dots;
    return unit_or_zero(bank.chain.closed ? area_vector(outline(bank))
                                          : mesh.dots[dots.back()] - mesh.dots[dots.front()]);
  };
  if (!banks[0].anchored && glm::dot(heading(banks[0]), across) < 0) banks[0].chain.reverse();

  const Vec3 first = heading(banks[0]);
  const Vec3 second = heading(banks[1]);
  if (!banks[1].anchored) {
    if (glm::dot(first, second) > 0) banks[1].chain.reverse();
    return;
  }
  // Loops side by side may well run the same way: they make a handle.
  const double twist = banks[0].chain.closed ? glm::dot(first, across) * glm::dot(second, across)
                                             : glm::dot(first, second);
  if (twist > 0.5)
    fail(
        "the faces at the two rims have opposite windings, so the bridge would twist; flip one "
        "side");
}

/// Turns the longer loop to start where its dots lie nearest to their partners.
void align_starts(const Mesh& mesh, Dots& first, Dots& second) {
  constexpr std::size_t most_samples = 64;
  Dots& turning = first.size() > second.size() ? first : second;
  const Dots& fixed = first.size() > second.size() ? second : first;
  const std::size_t samples = std::min(fixed.size(), most_samples);
  const Vec3 gap = center({mesh.dots.span(), turning}) - center({mesh.dots.span(), fixed});
  std::size_t best = 0;
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t shift = 0; shift < turning.size(); ++shift) {
    double cost = 0;
    for (std::size_t sample = 0; sample < samples; ++sample) {
      const std::size_t i = sample * fixed.size() / samples;
      const DotId partner = turning[(shift + i * turning.size() / fixed.size()) % turning.size()];
      const Vec3 rung = mesh.dots[partner] - mesh.dots[fixed[i]] - gap;
      cost += glm::dot(rung, rung);
    }
    if (cost < least) {
      least = cost;
      best = shift;
    }
  }
  std::rotate(turning.begin(), turning.begin() + best, turning.end());
}

/// How far along the path each dot is, from 0 to 1.
std::vector<double> progress_along(const Mesh& mesh, const Dots& path) {
  std::vector<double> marks{0};
  for (std::size_t i = 1; i < path.size(); ++i) {
    marks.push_back(marks.back() + glm::distance(mesh.dots[path[i - 1]], mesh.dots[path[i]]));
  }
  const double total = marks.back();
  for (double& mark : marks) mark = total > 0 ? mark / total : 0;
  return marks;
}

/// Quads between two paths that run side by side, with a triangle for each dot that one has more.
std::vector<Dots> stitch(const Mesh& mesh, const Dots& near, const Dots& far) {
  const std::vector<double> near_marks = progress_along(mesh, near);
  const std::vector<double> far_marks = progress_along(mesh, far);
  std::vector<Dots> faces;
  for (std::size_t i = 0, j = 0; i + 1 < near.size() || j + 1 < far.size();) {
    const std::size_t near_left = near.size() - 1 - i;
    const std::size_t far_left = far.size() - 1 - j;
    std::size_t next_i = i + (near_left >= far_left ? 1 : 0);
    std::size_t next_j = j + (far_left >= near_left ? 1 : 0);
    if (near_left > 0 && far_left > 0 &&
        std::abs(near_marks[i + 1] - far_marks[j + 1]) <=
            std::abs(near_marks[next_i] - far_marks[next_j])) {
      next_i = i + 1;
      next_j = j + 1;
    }
    faces.push_back({near[i], near[next_i], far[next_j], far[j]});
    drop_doubled_corners(faces.back());
    i = next_i;
    j = next_j;
  }
  return faces;
}

Polygons add_span(const Mesh& mesh, const Banks& banks, Style style, Rewrite& rewrite) {
  Dots near = banks[0].chain.dots;
  Dots far(banks[1].chain.dots.rbegin(), banks[1].chain.dots.rend());
  if (banks[0].chain.closed) {
    align_starts(mesh, near, far);
    near.push_back(near.front());
    far.push_back(far.front());
  }
  Polygons made;
  for (const Dots& face : stitch(mesh, near, far)) made.push_back(rewrite.add(face, style));
  return made;
}

}  // namespace

Polygons bridge(Mesh& mesh, const Edges& edges, Progress* progress) {
  const EdgeTable table(mesh, progress);
  for (const Edge edge : edges) {
    if (table.uses(table.find(edge)).size() > 1) {
      fail("edge {}-{} has faces on both sides; select open edges, or the faces to open",
           edge.a.value, edge.b.value);
    }
  }
  Banks banks = banks_of(mesh, table, edges, progress);
  untwist(mesh, banks);
  Rewrite rewrite(mesh, progress);
  const Polygons made =
      add_span(mesh, banks, styles_by_edge(mesh, table)[table.find(edges[0])], rewrite);
  for (const PolygonId line : lines_along(mesh, edges)) rewrite.erase(line);
  return rewrite.apply()(made);
}

Polygons bridge(Mesh& mesh, const Polygons& faces, Progress* progress) {
  const Topology topology(mesh, faces, Grouping::together, progress);
  Edges rims;
  DisjointSets<PolygonId> patches(mesh.polygon_count());
  for (const Corner side : watched(topology.corners(), progress, 0.5, 0.7)) {
    const EdgeId edge = topology.edges().after_corner(side);
    if (topology.across(side).valid()) {
      patches.join(topology.face(side), topology.face(topology.across(side)));
    } else if (edge.valid()) {
      rims.push_back(topology.edges()[edge]);
    }
  }
  Mesh opened = mesh;
  erase_polygons(opened, faces, Orphans::keep, progress);
  Banks banks = banks_of(opened, EdgeTable(opened, progress), sorted(std::move(rims)), progress);
  if (patches.groups(faces).size() != 2)
    fail("a bridge needs two separate patches of faces, but the selection is one");
  untwist(mesh, banks);

  Rewrite rewrite(mesh, progress);
  for (const PolygonId face : faces) rewrite.erase(face);
  for (const Bank& bank : banks) {
    const auto uses = topology.edges().uses(topology.edges().find(bank.chain.edge(0)));
    if (bank.anchored || uses.size() != 1) continue;
    const bool must_flip = mesh.corners[uses[0].corner] == bank.chain.dots[0];
    for (const PolygonId face : faces) {
      if (patches.root(face) != patches.root(uses[0].polygon)) continue;
      const auto outline = mesh.polygon(face);
      rewrite.put(face, must_flip ? reversed(outline) : Dots(outline.begin(), outline.end()));
    }
  }
  const Polygons made = add_span(mesh, banks, mesh.styles[faces[0]], rewrite);
  return rewrite.apply()(made);
}

}  // namespace ved::ops
