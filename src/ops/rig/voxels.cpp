#include "ops/rig/voxels.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <queue>

namespace ved::ops::rigging {
namespace {

constexpr float far_away = std::numeric_limits<float>::max() / 2;

struct CellStep {
  Cell way{0};
  float length = 0;
};

/// To the 26 neighbors. The first half leads to cells with lower numbers.
const std::array<CellStep, 26>& cell_steps() {
  static const std::array<CellStep, 26> steps = [] {
    std::array<CellStep, 26> all;
    for (int i = 0; i < 26; ++i) {
      const int code = i < 13 ? i : i + 1;
      const Cell way(code % 3 - 1, code / 9 - 1, code / 3 % 3 - 1);
      all[i] = {way, static_cast<float>(glm::length(Vec3(way)))};
    }
    return all;
  }();
  return steps;
}

}  // namespace

// A chamfer transform: one sweep forward and one back.
void Voxels::spread_minimum(float floor, const Progress* progress) {
  const std::span<const CellStep> steps = cell_steps();
  const auto lower = [&](const Cell& cell, std::span<const CellStep> half) {
    float& value = (*this)[cell];
    if (value <= floor) return;
    for (const auto& [way, length] : half) {
      if (has(cell + way)) value = std::min(value, (*this)[cell + way] + length);
    }
  };
  stop_if_canceled(progress);
  for_cells([&](const Cell& cell) { lower(cell, steps.first(13)); });
  stop_if_canceled(progress);
  for_cells([&](const Cell& cell) { lower(size_ - 1 - cell, steps.last(13)); });
}

void draw_triangle(Voxels& surface, TriangleCorners corners) {
  // Lines fan out from the corner across from the shortest side.
  const auto side = [&](int i) {
    return glm::distance(corners[(i + 1) % 3], corners[(i + 2) % 3]);
  };
  std::swap(corners[0], corners[std::ranges::min(std::array{0, 1, 2}, {}, side)]);
  const int lines = 1 + static_cast<int>(2 * side(0));
  const int steps = 1 + static_cast<int>(2 * std::max(side(1), side(2)));
  for (int line = 0; line <= lines; ++line) {
    const Vec3 way = glm::mix(corners[1], corners[2], 1.0 * line / lines) - corners[0];
    for (int step = 0; step <= steps; ++step) {
      const Cell cell = cell_at(corners[0] + way * (1.0 * step / steps));
      if (surface.has(cell)) surface[cell] = 1;
    }
  }
}

// A flood would pour in through any hole. Instead, a cell is inside if it meets the surface in five
// of the six directions, much as in Dionne and de Lasa's "Geodesic Voxel Binding" (2013).
Voxels depths_within(const Voxels& surface, const Progress* progress) {
  const Cell size = surface.size();
  Voxels walls(size);
  for (int axis = 0; axis < 3; ++axis) {
    stop_if_canceled(progress);
    surface.for_cells([&](Cell cell) {
      if (cell[axis] != 0) return;
      int first = size[axis];
      int last = -1;
      for (int& i = cell[axis]; i < size[axis]; ++i) {
        if (surface(cell) == 0) continue;
        first = std::min(first, axis == 0 ? 0 : i);
        last = i;
      }
      for (int& i = cell[axis] = 0; i < size[axis]; ++i)
        walls[cell] += (i >= first ? 1 : 0) + (i <= last ? 1 : 0);
    });
  }
  walls.for_cells([&](const Cell& cell) {
    const bool is_border = cell.x == size.x - 1 || cell.y == 0 || cell.y == size.y - 1 ||
                           cell.z == 0 || cell.z == size.z - 1;
    walls[cell] = walls[cell] >= 5 && !is_border ? 1 : 0;
  });
  return depths_of(std::move(walls), progress);
}

Voxels depths_of(Voxels solid, const Progress* progress) {
  solid.for_cells([&](const Cell& cell) { solid[cell] = solid[cell] > 0 ? far_away : 0; });
  solid.spread_minimum(0, progress);
  return solid;
}

float steepness(const Voxels& depths, const Cell& cell) {
  const float own = depths(cell);
  float most = 0;
  for (const CellStep& step : cell_steps()) most = std::max(most, depths(cell + step.way) - own);
  return std::min(most, 1.0F);
}

std::vector<Vec3> cheapest_path(const Voxels& costs, const Cell& from, const Cell& to,
                                const Progress* progress) {
  Voxels totals(costs.size(), far_away);
  std::vector<std::uint8_t> arrivals(costs.count());
  using Entry = std::pair<float, std::size_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  queue.emplace(totals[to] = 0, costs.number_of(to));
  for (std::size_t done = 0; queue.top().second != costs.number_of(from); ++done) {
    if (done % 4096 == 0) stop_if_canceled(progress);
    const float total = queue.top().first;
    const Cell cell = costs.cell_of(queue.top().second);
    queue.pop();
    if (total > totals[cell]) continue;
    for (std::size_t i = 0; i < cell_steps().size(); ++i) {
      const Cell next = cell + cell_steps()[i].way;
      if (!costs.has(next)) continue;
      const float sum = total + cell_steps()[i].length * (costs(cell) + costs(next));
      if (sum >= totals[next]) continue;
      arrivals[costs.number_of(next)] = i;
      queue.emplace(totals[next] = sum, costs.number_of(next));
    }
  }
  std::vector<Vec3> path{from};
  for (Cell cell = from; cell != to;) {
    cell -= cell_steps()[arrivals[costs.number_of(cell)]].way;
    path.emplace_back(cell);
  }
  return path;
}

}  // namespace ved::ops::rigging
