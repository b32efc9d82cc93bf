// The triangle is halved along a line of the grid, again and again, until the cells under each part
// are all alike. The work so follows the length of the picture's borders, not the number of cells.
#include "ops/paint/cell_cutting.hpp"

#include <algorithm>

namespace ved::ops {
namespace {

class CellCutter {
 public:
  struct ColoredCell {
    Cell cell;
    ColorIndex color;
  };

  CellCutter(const CellGrid& grid, double tolerance) : grid_(grid), tolerance_(tolerance) {}

  void cut(CellFragment part, const CellRange& within, std::span<ColoredCell> cells) {
    const CellRange under = grid_.cells_under(part.points, tolerance_);
    const CellRange range{glm::clamp(under.first, within.first, within.last),
                          glm::clamp(under.last, within.first, within.last)};
    const auto outside = std::partition(cells.begin(), cells.end(), [&](const ColoredCell& one) {
      return glm::clamp(one.cell, range.first, range.last) == one.cell;
    });
    cells = cells.first(outside - cells.begin());
    const Cell size = range.last - range.first + 1;
    const bool is_even =
        cells.empty() ||
        (std::ssize(cells) == std::int64_t{size.x} * size.y &&
         std::ranges::count(cells, cells[0].color, &ColoredCell::color) == std::ssize(cells));
    if (is_even) {
      if (!cells.empty()) part.color = cells[0].color;
      return fragments.push_back(std::move(part));
    }
    const int axis = size.x >= size.y ? 0 : 1;
    const int line = range.first[axis] + size[axis] / 2;
    std::array<CellRange, 2> ranges{range, range};
    ranges[0].last[axis] = line - 1;
    ranges[1].first[axis] = line;
    std::array<CellFragment, 2> halves = halves_of(part, axis, line);
    for (const int side : {0, 1}) {
      if (halves[side].points.size() >= 3) cut(std::move(halves[side]), ranges[side], cells);
    }
  }

  std::vector<CellFragment> fragments;

 private:
  std::array<CellFragment, 2> halves_of(const CellFragment& part, int axis, int line) const {
    std::array<CellFragment, 2> halves{{{.color = part.color}, {.color = part.color}}};
    const auto add = [&](int side, const Vec3& point, DotId dot) {
      halves[side].points.push_back(point);
      halves[side].dots.push_back(dot);
    };
    const auto beyond = [&](const Vec3& point) {
      const double distance = (grid_.place_of(point)[axis] - line) * grid_.cell_size;
      return std::abs(distance) <= tolerance_ ? 0 : distance;
    };
    for (std::size_t i = 0; i < part.points.size(); ++i) {
      const Vec3& from = part.points[i];
      const Vec3& to = part.points[(i + 1) % part.points.size()];
      const double start = beyond(from);
      const double end = beyond(to);
      if (start <= 0) add(0, from, part.dots[i]);
      if (start >= 0) add(1, from, part.dots[i]);
      if (start * end >= 0) continue;
      for (const int side : {0, 1}) add(side, from + (to - from) * start / (start - end), {});
    }
    return halves;
  }

  const CellGrid& grid_;
  double tolerance_;
};

}  // namespace

std::vector<CellFragment> cut_into_cells(const Mesh& mesh, const std::array<DotId, 3>& triangle,
                                         ColorIndex ground, const Painting::Coat& coat,
                                         double tolerance) {
  CellFragment whole{.dots = {triangle.begin(), triangle.end()}, .color = ground};
  for (const DotId dot : triangle) whole.points.push_back(mesh.dots[dot]);
  const CellRange range = coat.grid.cells_under(whole.points, tolerance);
  std::vector<CellCutter::ColoredCell> cells;
  auto next = coat.colors.lower_bound({range.first.y, range.first.x});
  while (next != coat.colors.end() && next->first.first <= range.last.y) {
    const auto [row, column] = next->first;
    if (column < range.first.x || column > range.last.x) {
      next = coat.colors.lower_bound({row + (column > range.last.x ? 1 : 0), range.first.x});
      continue;
    }
    if (next->second != ground) cells.push_back({{column, row}, next->second});
    ++next;
  }
  CellCutter cutter(coat.grid, tolerance);
  cutter.cut(std::move(whole), range, cells);
  return std::move(cutter.fragments);
}

}  // namespace ved::ops
