#include <algorithm>
#include <set>
#include <unordered_set>

#include "ops/paint/cell_cutting.hpp"
#include "ops/paint/folds.hpp"
#include "ved/base/error.hpp"
#include "ved/base/text.hpp"
#include "ved/geometry/triangulator.hpp"
#include "ved/ops/pixel_paint.hpp"

namespace ved::ops {
namespace {

/// Of a cell. What a cell covers less of does not count as under it.
constexpr double cell_slack = 1e-4;

/// A flat *sheet* of more faces than this gets the scene's grid, since its edges are far away.
constexpr std::size_t max_sheet_faces = 1024;

/// Without the noise that would turn a level face's grid by any angle.
Mat3 upright_axes(Vec3 normal) {
  for (int i = 0; i < 3; ++i) {
    if (std::abs(normal[i]) < 1e-5) normal[i] = 0;
  }
  return normal == Vec3(0) ? Mat3(1) : axes_facing(glm::normalize(normal));
}

/// Turned about the normal to the way that most of an outline runs along or across, if it has one.
Mat3 along_outline(const Mat3& upright, std::span<const Vec3> sides) {
  struct Way {
    Vec2 direction{0};
    double length = 0;
  };
  std::map<long, Way> ways;
  double perimeter = 0;
  for (const Vec3& side : sides) {
    Vec2 flat(side * upright);
    const double length = glm::length(flat);
    if (length == 0) continue;
    for (int turn = 0; turn < 3 && flat.x < std::abs(flat.y - 1e-6 * length); ++turn)
      flat = {flat.y, -flat.x};
    Way& way = ways[std::lround(flat.y / length * 4096)];
    way = {way.direction + flat, way.length + length};
    perimeter += length;
  }
  for (const auto& [slope, way] : ways) {
    if (way.length < 0.55 * perimeter) continue;
    const Vec3 first = upright * Vec3(glm::normalize(way.direction), 0);
    return {first, glm::cross(upright[2], first), upright[2]};
  }
  return upright;
}

}  // namespace

Cell CellGrid::cell_at(const Vec2& place) const {
  const Vec2 low = count ? Vec2(0) : Vec2(-1e9);
  const Vec2 high = count ? Vec2(*count - 1) : Vec2(1e9);
  return {glm::clamp(glm::floor(place), low, high)};
}

CellRange CellGrid::cells_under(std::span<const Vec3> shape, double tolerance) const {
  Bounds box;
  for (const Vec3& point : shape) box.add(Vec3(place_of(point), 0));
  const Cell first = cell_at(Vec2(box.min) + tolerance / cell_size);
  return {first, glm::max(first, cell_at(Vec2(box.max) - tolerance / cell_size))};
}

Canvas::Canvas(Mesh mesh, double cell_size, const Progress* progress)
    : mesh_(std::move(mesh)), cell_size_(cell_size), edges_(mesh_, progress) {}

const Vec3& Canvas::normal(PolygonId id) const {
  const auto [known, is_new] = normals_.try_emplace(id);
  if (is_new) known->second = unit_normal({mesh_, id});
  return known->second;
}

template <class Test>
Polygons Canvas::flood(Polygons found, const Test& crosses) const {
  std::unordered_set<std::uint32_t> seen(found.begin(), found.end());
  for (std::size_t next = 0; next < found.size(); ++next) {
    const PolygonId from = found[next];
    for (std::size_t corner = mesh_.starts[from]; corner < mesh_.starts[from + 1]; ++corner) {
      if (!edges_.after_corner(corner).valid()) continue;
      for (const EdgeUse& use : edges_.uses(edges_.after_corner(corner))) {
        if (seen.contains(use.polygon) || !crosses(from, use.polygon)) continue;
        seen.insert(found.emplace_back(use.polygon));
      }
    }
  }
  return sorted(std::move(found));
}

const CellGrid& Canvas::endless_grid(const Vec3& normal) {
  for (const CellGrid& grid : grids_) {
    if (!grid.count && glm::distance(grid.axes[2], normal) < 1e-3) return grid;
  }
  return grids_.emplace_back(CellGrid{.axes = upright_axes(normal), .cell_size = cell_size_});
}

const CellGrid& Canvas::grid_for_sheet(const Polygons& sheet) {
  Vec3 facing(0);
  std::vector<Vec3> rim;
  bool is_curved = false;
  for (const PolygonId id : sheet) {
    const Outline outline(mesh_, id);
    facing += area_vector(outline);
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const EdgeId edge = edges_.after_corner(mesh_.starts[id] + i);
      if (!edge.valid()) continue;
      std::size_t uses_within = 0;
      for (const EdgeUse& use : edges_.uses(edge)) {
        const bool is_within = std::ranges::binary_search(sheet, use.polygon);
        uses_within += is_within ? 1 : 0;
        is_curved = is_curved || (!is_within && is_gentle_fold(normal(id), normal(use.polygon)));
      }
      if (uses_within == 1) rim.push_back(outline[outline.next(i)] - outline[i]);
    }
  }
  const Mat3 axes = along_outline(upright_axes(unit_or_zero(facing)), rim);
  Bounds box;
  for (const PolygonId id : sheet) {
    for (const DotId dot : mesh_.polygon(id)) box.add(mesh_.dots[dot] * axes);
  }
  const Vec2 cells = Vec2(box.size()) / cell_size_;
  if (is_curved && std::min(cells.x, cells.y) < 0.75) {
    const Vec3 axis = unit_vector(dominant_axis(axes[2]));
    return endless_grid(glm::dot(axis, axes[2]) > 0 ? axis : -axis);
  }
  if (std::max(cells.x, cells.y) > max_cells_across) {
    fail("cells of {} are too small for this face, which can have at most {} along a side",
         brief_text(cell_size_), with_commas(max_cells_across));
  }
  const Vec2 count = glm::max(glm::floor(cells + (0.5 - cell_slack)), 1.0);
  return grids_.emplace_back(
      CellGrid{axes, Vec2(box.center()) - count * cell_size_ / 2.0, cell_size_, Cell(count)});
}

const CellGrid& Canvas::grid_of(PolygonId face) {
  if (const auto known = grid_by_polygon_.find(face); known != grid_by_polygon_.end())
    return *known->second;
  std::set<std::pair<PaintTag, PolygonId>> faces;
  const auto is_wide = [&] { return faces.size() > max_sheet_faces; };
  const auto note = [&](PolygonId id) {
    const PaintTag tag = mesh_.styles[id].paint_tag;
    faces.insert({tag, tag == unpainted ? id : PolygonId()});
  };
  note(face);
  const Polygons sheet = flood({face}, [&](PolygonId from, PolygonId to) {
    const PaintTag tag = mesh_.styles[from].paint_tag;
    const bool is_seam = tag != unpainted && tag == mesh_.styles[to].paint_tag;
    if (is_wide() || (!is_seam && glm::dot(normal(from), normal(to)) < 1 - 1e-6)) return false;
    note(to);
    return true;
  });
  const CellGrid& grid = is_wide() ? endless_grid(normal(face)) : grid_for_sheet(sheet);
  for (const PolygonId id : sheet) grid_by_polygon_.try_emplace(id, &grid);
  return grid;
}

bool Canvas::lies_under(const CellGrid& grid, const CellRange& cells, PolygonId id) const {
  if (mesh_.styles[id].hidden()) return false;
  std::vector<Vec3> shape;
  for (const DotId dot : mesh_.polygon(id)) shape.push_back(mesh_.dots[dot]);
  const CellRange own = grid.cells_under(shape, cell_slack * cell_size_);
  return own.first.x <= cells.last.x && own.last.x >= cells.first.x &&
         own.first.y <= cells.last.y && own.last.y >= cells.first.y;
}

Dab Canvas::dab_beside(const CellGrid& grid, const Cell& cell, Polygons neighbors) {
  Polygons around = flood(std::move(neighbors), [&](PolygonId /*from*/, PolygonId to) {
    return lies_under(grid, {cell - 1, cell + 1}, to) && &grid_of(to) == &grid;
  });
  std::erase_if(around, [&](PolygonId id) { return !lies_under(grid, {cell, cell}, id); });
  return {&grid, cell, std::move(around)};
}

Dab Canvas::dab_at(const FaceSpot& spot) {
  const CellGrid& grid = grid_of(spot.face);
  return dab_beside(grid, grid.cell_at(grid.place_of(spot.point)), {spot.face});
}

std::vector<Dab> Canvas::line_through(std::span<const FaceSpot> path) {
  std::vector<Dab> dabs;
  for (auto first = path.begin(), last = first; first != path.end(); first = ++last) {
    const CellGrid& grid = grid_of(first->face);
    while (last + 1 != path.end() && &grid_of(last[1].face) == &grid) ++last;
    const Cell start = dabs.emplace_back(dab_at(*first)).cell;
    Dab end = dab_at(*last);
    const Vec2 way(end.cell - start);
    const double steps = std::max(std::abs(way.x), std::abs(way.y));
    if (steps > max_painted_cells) fail("the line is too long for cells of that size");
    for (int step = 1; step < steps && !dabs.back().polygons.empty(); ++step) {
      const Cell cell = start + Cell(glm::floor(way * (step / steps) + 0.5));
      dabs.push_back(dab_beside(grid, cell, dabs.back().polygons));
    }
    if (steps > 0) dabs.push_back(std::move(end));
  }
  return dabs;
}

std::vector<std::vector<Vec3>> Canvas::shape_of(const Dab& dab) const {
  const Painting::Coat coat{*dab.grid, {{{dab.cell.y, dab.cell.x}, 1}}};
  std::vector<std::vector<Vec3>> parts;
  Triangulator triangulator;
  for (const PolygonId id : dab.polygons) {
    const Outline outline(mesh_, id);
    for (const auto [a, b, c] : triangulator.split(outline)) {
      const std::array triangle{outline.corners[a], outline.corners[b], outline.corners[c]};
      for (CellFragment& part : cut_into_cells(mesh_, triangle, 0, coat, cell_slack * cell_size_)) {
        if (part.color == 1) parts.push_back(std::move(part.points));
      }
    }
  }
  return parts;
}

Polygons Canvas::area_around(PolygonId start) const {
  return flood({start}, [&](PolygonId from, PolygonId to) {
    return mesh_.styles[to].color == mesh_.styles[start].color && !mesh_.styles[to].hidden() &&
           is_gentle_fold(normal(from), normal(to));
  });
}

Polygons Canvas::polygons_under(const CellGrid& grid, const CellRange& cells,
                                PolygonId start) const {
  // On steeper faces, the cells would be drawn out to more than four times their size.
  constexpr double least_facing = 0.25;
  return flood({start}, [&](PolygonId /*from*/, PolygonId to) {
    return glm::dot(normal(to), grid.axes[2]) > least_facing && lies_under(grid, cells, to);
  });
}

}  // namespace ved::ops
