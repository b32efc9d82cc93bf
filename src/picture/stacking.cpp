#include "picture/stacking.hpp"

#include <algorithm>

#include "ved/geometry/convex_overlap.hpp"
#include "ved/model/adjacency.hpp"
#include "ved/model/mesh_builder.hpp"
#include "ved/ops/bsp.hpp"
#include "ved/ops/bsp_pieces.hpp"

namespace ved {
namespace {

/// In pixels. Overlaps and differences of depth below this do not count.
constexpr double hair = 1e-3;

/// For each patch, those that it covers somewhere.
using Beneath = std::vector<std::vector<std::uint32_t>>;

struct PlacedFacet {
  std::uint32_t patch = 0;
  const PictureOutline* outline = nullptr;
  Plane plane;
  Bounds box;
};

std::vector<PlacedFacet> placed_facets(const std::vector<Patch>& patches) {
  std::vector<PlacedFacet> facets;
  std::vector<DotId> in_turn;
  for (std::uint32_t patch = 0; patch < patches.size(); ++patch) {
    for (const PictureOutline& outline : patches[patch].facets) {
      while (in_turn.size() < outline.size()) in_turn.emplace_back(in_turn.size());
      PlacedFacet facet{patch, &outline,
                        ops::plane_of({outline, std::span(in_turn).first(outline.size())})};
      for (const Vec3& corner : outline) facet.box.add(corner);
      facets.push_back(facet);
    }
  }
  return facets;
}

/// `a` is listed before `b`, and so lies beneath it where they tie.
void compare_facets(const PlacedFacet& a, const PlacedFacet& b, Beneath& beneath) {
  bool a_shows = false;
  bool b_shows = false;
  const PictureOutline overlap = part_over(*a.outline, *b.outline, {0, 0, 1}, hair);
  for (const Vec3& corner : overlap) {
    a_shows = a_shows || b.plane.distance_to(corner) > hair;
    b_shows = b_shows || b.plane.distance_to(corner) < -hair;
  }
  if (a_shows) beneath[a.patch].push_back(b.patch);
  if (b_shows || (!a_shows && !overlap.empty())) beneath[b.patch].push_back(a.patch);
}

/// A grid over the picture spares comparing facets that are far apart.
Beneath find_overlaps(const std::vector<Patch>& patches, Progress* progress) {
  constexpr std::size_t max_comparisons = 50'000'000;
  const std::vector<PlacedFacet> facets = placed_facets(patches);
  Bounds all;
  double mean_side = 0;
  for (const PlacedFacet& facet : facets) {
    all.add(facet.box);
    mean_side += (facet.box.size().x + facet.box.size().y) / 2 / facets.size();
  }
  const double extent = std::max({all.size().x, all.size().y, hair});
  const int cells = static_cast<int>(std::clamp(extent / std::max(mean_side, hair), 1.0, 256.0));
  const auto cell_of = [&](const Vec3& point) {
    return glm::min(glm::ivec2(Vec2(point - all.min) / extent * (1.0 * cells)), cells - 1);
  };
  const Buckets<const PlacedFacet*> grid(cells * cells, [&](const auto& put) {
    for (const PlacedFacet& facet : facets) {
      const glm::ivec2 first = cell_of(facet.box.min);
      const glm::ivec2 last = cell_of(facet.box.max);
      for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) put(y * cells + x, &facet);
      }
    }
  });

  Beneath beneath(patches.size());
  std::size_t comparisons = 0;
  for (int cell = 0; cell < cells * cells; ++cell) {
    const auto here = grid[cell];
    for (std::size_t second = 0; second < here.size(); ++second) {
      report(progress, 1.0 * cell / (cells * cells));
      const PlacedFacet& b = *here[second];
      for (const PlacedFacet* a : here.first(second)) {
        const Vec3 low = glm::max(a->box.min, b.box.min);
        const Vec3 high = glm::min(a->box.max, b.box.max);
        // Facets may share many cells. The one where their common box starts compares them.
        if (a->patch == b.patch || low.x >= high.x || low.y >= high.y ||
            cell_of(low) != glm::ivec2(cell % cells, cell / cells)) {
          continue;
        }
        if (++comparisons > max_comparisons) fail("too many polygons overlap for an SVG; use PNG");
        compare_facets(*a, b, beneath);
      }
    }
  }
  return beneath;
}

/// The patches in groups that cover each other in a cycle, each group after all that it covers.
/// Tarjan's strongly connected components, without recursion.
std::vector<std::vector<std::uint32_t>> knots_in_order(const Beneath& beneath) {
  constexpr std::size_t done = std::numeric_limits<std::size_t>::max();
  struct Visit {
    std::uint32_t patch;
    std::size_t height;  ///< Of `open`, with this patch on top.
    std::size_t next = 0;
  };
  std::vector<std::vector<std::uint32_t>> knots;
  std::vector<std::size_t> lowest(beneath.size(), 0);  // The lowest open patch that it reaches.
  std::vector<std::uint32_t> open;
  std::vector<Visit> path;
  const auto enter = [&](std::uint32_t patch) {
    open.push_back(patch);
    lowest[patch] = open.size();
    path.push_back({patch, open.size()});
  };
  for (std::uint32_t start = 0; start < beneath.size(); ++start) {
    if (lowest[start] == 0) enter(start);
    while (!path.empty()) {
      Visit& visit = path.back();
      if (visit.next < beneath[visit.patch].size()) {
        const std::uint32_t below = beneath[visit.patch][visit.next];
        if (lowest[below] == 0) {
          enter(below);
        } else {
          lowest[visit.patch] = std::min(lowest[visit.patch], lowest[below]);
          ++visit.next;
        }
        continue;
      }
      if (lowest[visit.patch] == visit.height) {
        knots.emplace_back(open.begin() + visit.height - 1, open.end());
        open.resize(visit.height - 1);
        for (const std::uint32_t patch : knots.back()) lowest[patch] = done;
      }
      path.pop_back();
    }
  }
  return knots;
}

void append_cut_knot(const std::vector<Patch>& patches, std::vector<std::uint32_t> knot,
                     std::vector<Patch>& stack, Progress* progress) {
  std::sort(knot.begin(), knot.end());
  MeshBuilder facets;
  std::vector<const Patch*> owners;
  for (const std::uint32_t patch : knot) {
    for (const PictureOutline& facet : patches[patch].facets) {
      for (const Vec3& corner : facet) facets.corners.push_back(facets.add_dot(corner));
      facets.close_polygon({});
      owners.push_back(&patches[patch]);
    }
  }
  const ops::BspTree tree = ops::build_bsp(facets.finish(), {hair}, progress);
  for (const PolygonId id : ops::far_to_near(tree, {0, 0, 1e15})) {
    const Patch& owner = *owners[tree.sources[id]];
    Patch& piece = stack.emplace_back(Patch{.color = owner.color, .is_face = owner.is_face});
    for (const DotId dot : tree.mesh.polygon(id)) piece.outline.push_back(tree.mesh.dots[dot]);
  }
}

}  // namespace

std::vector<Patch> stacked(std::vector<Patch> patches, Progress* progress) {
  std::vector<Patch> stack;
  for (const std::vector<std::uint32_t>& knot : knots_in_order(find_overlaps(patches, progress))) {
    if (knot.size() > 1) {
      append_cut_knot(patches, knot, stack, progress);
    } else {
      stack.push_back(std::move(patches[knot[0]]));
    }
  }
  return stack;
}

}  // namespace ved
