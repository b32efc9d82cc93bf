#include "ops/edit/edge_dots.hpp"
#include "ops/flaws.hpp"
#include "ops/geometry.hpp"
#include "ops/tidy/doubles.hpp"
#include "ved/base/error.hpp"
#include "ved/ops/splitting.hpp"

namespace ved::ops {
namespace {

/// For each edge of the rings, the end that its cuts are measured from. Those ends lie on one side
/// of the ring. Not valid for other edges.
Dots ring_origins(const Mesh& mesh, const EdgeTable& table, const Edges& seeds,
                  Progress* progress) {
  Dots origins(table.size());
  std::vector<EdgeId> waiting;
  const auto reach = [&](EdgeId edge, DotId origin) {
    if (!edge.valid() || origins[edge].valid()) return;
    origins[edge] = origin;
    waiting.push_back(edge);
  };
  for (const Edge seed : seeds) {
    for (reach(table.find(seed), seed.a); !waiting.empty();) {
      stop_if_canceled(progress);
      const EdgeId edge = waiting.back();
      waiting.pop_back();
      for (const auto [polygon, corner] : table.uses(edge)) {
        const auto quad = mesh.polygon(polygon);
        if (quad.size() != 4) continue;
        const std::size_t side = corner - mesh.starts[polygon];
        reach(table.after_corner(mesh.starts[polygon] + (side + 2) % 4),
              quad[(side + (quad[side] == origins[edge] ? 3 : 2)) % 4]);
      }
    }
  }
  return origins;
}

/// Rows of dots. The first row runs along a quad's first side.
using DotRows = std::vector<Dots>;

/// The grid that the cuts make of a quad. Empty if they do not pair up across it.
DotRows grid_over(const Mesh& mesh, PolygonId quad, const EdgeDots& added, Rewrite& rewrite) {
  std::array<Dots, 4> sides;
  for (std::size_t i = 0; i < 4; ++i) {
    sides[i] = added.side(mesh.starts[quad] + i);
    sides[i].push_back(mesh.polygon(quad)[(i + 1) % 4]);
  }
  const std::size_t width = sides[0].size();
  const std::size_t height = sides[1].size();
  if (sides[2].size() != width || sides[3].size() != height) return {};

  const auto at = [&](DotId dot) { return rewrite.dots()[dot]; };
  const double length = glm::distance(at(sides[0].front()), at(sides[0].back()));
  DotRows rows{sides[0]};
  for (std::size_t y = 1; y + 1 < height; ++y) {
    Dots row{sides[3][height - 1 - y]};
    for (std::size_t x = 1; x + 1 < width; ++x) {
      const double share =
          length > 0 ? glm::distance(at(sides[0][0]), at(sides[0][x])) / length : 0;
      row.push_back(rewrite.add_dot(at(row[0]) + (at(sides[1][y]) - at(row[0])) * share,
                                    {row[0], sides[1][y], share}));
    }
    row.push_back(sides[1][y]);
    rows.push_back(std::move(row));
  }
  rows.emplace_back(sides[2].rbegin(), sides[2].rend());
  return rows;
}

std::array<DotId, 4> cell_before(const DotRows& rows, std::size_t x, std::size_t y) {
  return {rows[y - 1][x - 1], rows[y - 1][x], rows[y][x], rows[y][x - 1]};
}

bool has_flawed_cell(const DotRows& rows, const Rewrite& rewrite) {
  for (std::size_t y = 1; y < rows.size(); ++y) {
    for (std::size_t x = 1; x < rows[y].size(); ++x) {
      if (is_flawed({rewrite.dots(), cell_before(rows, x, y)})) return true;
    }
  }
  return false;
}

void require_room_for_cuts(const Mesh& mesh, const EdgeTable& table, const Dots& origins,
                           std::size_t cuts) {
  std::size_t more = 0;
  for (const PolygonId id : mesh.polygon_ids()) {
    const auto pieces = [&](std::size_t side) {
      const EdgeId edge = table.after_corner(mesh.starts[id] + side);
      return edge.valid() && origins[edge].valid() ? cuts + 1 : 1;
    };
    if (mesh.polygon(id).size() == 4) more += pieces(0) * pieces(1) - 1;
  }
  if (more == 0) fail("a loop cut runs through quads, and no selected edge belongs to one");
  std::size_t on_edges = 0;
  for (const DotId origin : origins) on_edges += origin.valid() ? cuts : 0;
  require_room(mesh, {std::max(more, on_edges), more, 4 * more});
}

}  // namespace

Edges loop_cut(Mesh& mesh, const Edges& edges, const LoopCut& how, Progress* progress) {
  EdgeDots added(mesh, progress);
  const EdgeTable& table = added.table();
  const Dots origins = ring_origins(mesh, table, edges, progress);
  require_room_for_cuts(mesh, table, origins, how.cuts);

  Rewrite rewrite(mesh, progress);
  for (const EdgeId id : watched(table.ids(), progress, 0.15, 0.3)) {
    if (!origins[id].valid()) continue;
    const auto [a, b] = table[id];
    const double slide = origins[id] == a ? how.slide : -how.slide;
    for (int cut = 1; cut <= how.cuts; ++cut) {
      added.add(id, rewrite.add_dot(mesh.dots[a] + (mesh.dots[b] - mesh.dots[a]) * (cut + slide) /
                                                       (how.cuts + 1.0),
                                    {a, b, (cut + slide) / (how.cuts + 1.0)}));
    }
  }

  const Doubles doubles(mesh, progress);
  Edges made;
  for (const PolygonId id : watched(mesh.polygon_ids(), progress, 0.3, 0.8)) {
    if (!added.touches(id)) continue;
    const bool is_quad = mesh.polygon(id).size() == 4;
    if (is_quad && doubles.is_back(id)) continue;
    DotRows rows = is_quad ? grid_over(mesh, id, added, rewrite) : DotRows();
    if (!rows.empty() && !is_convex({mesh, id}) && has_flawed_cell(rows, rewrite)) {
      // The cuts would leave this concave quad, so they end at its sides.
      for (std::size_t y = 1; y + 1 < rows.size(); ++y) {
        for (std::size_t x = 1; x + 1 < rows[y].size(); ++x) rewrite.erase(rows[y][x]);
      }
      rows.clear();
    }
    if (rows.empty()) {
      added.put_whole(rewrite, id);
      if (is_quad && doubles.is_two_sided(id)) added.put_whole(rewrite, doubles.twin(id));
    }
    for (std::size_t y = 1; y < rows.size(); ++y) {
      for (std::size_t x = 1; x < rows[y].size(); ++x) {
        const std::array cell = cell_before(rows, x, y);
        rewrite.put(id, cell);
        if (doubles.is_two_sided(id)) rewrite.put(doubles.twin(id), reversed(cell));
        if (x > 1) made.push_back(Edge::between(cell[0], cell[3]));
        if (y > 1) made.push_back(Edge::between(cell[0], cell[1]));
      }
    }
  }
  return rewrite.apply()(made, progress);
}

}  // namespace ved::ops
