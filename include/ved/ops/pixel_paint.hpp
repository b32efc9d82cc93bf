#pragma once

#include <deque>
#include <map>
#include <optional>
#include <unordered_map>

#include "ved/base/image.hpp"
#include "ved/model/adjacency.hpp"
#include "ved/ops/elements.hpp"

/// Painting square cells on faces. A `Canvas` finds the cells, a `Painting` collects their colors,
/// and `paint` cuts the faces into as few polygons as show them.
namespace ved::ops {

/// A column and a row.
using Cell = glm::ivec2;

/// Both ends are in it.
struct CellRange {
  Cell first;
  Cell last;
};

/// Squares in a plane. They reach through space along its normal.
struct CellGrid {
  Mat3 axes{1};  ///< Along the rows, up the columns, and the normal.
  Vec2 origin{0};
  double cell_size = 1;
  /// The columns and rows of a grid that is fitted to a face. The outermost reach to the face's
  /// edge, so that no thin strip is left over.
  std::optional<Cell> count;

  /// In cells from the origin.
  Vec2 place_of(const Vec3& point) const { return (Vec2(point * axes) - origin) / cell_size; }
  Cell cell_at(const Vec2& place) const;

  /// The cells that a shape covers more than `tolerance` of.
  CellRange cells_under(std::span<const Vec3> shape, double tolerance) const;
};

/// A place on a face.
struct FaceSpot {
  PolygonId face;
  Vec3 point{0};
};

/// One cell, and the polygons that it may cover a part of.
struct Dab {
  const CellGrid* grid = nullptr;
  Cell cell{0};
  Polygons polygons;
};

/// The most cells along one side of a face, and in one command.
inline constexpr int max_cells_across = 4096;
inline constexpr std::size_t max_painted_cells = 262'144;

/// The grids of a mesh's faces. Flat neighbors share a grid that is centered on them and follows
/// their edges. Faces that are narrower than a cell, on a curved surface, share a grid that is seen
/// along the nearest axis. A grid does not change by being painted on.
class Canvas {
 public:
  Canvas(Mesh mesh, double cell_size, const Progress* progress = nullptr);
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;

  const Mesh& mesh() const { return mesh_; }

  /// Throws an Error if the cells are too small for the face.
  const CellGrid& grid_of(PolygonId face);
  Dab dab_at(const FaceSpot& spot);

  /// The cells along a path of spots. On each grid it runs straight, and is one cell thick.
  std::vector<Dab> line_through(std::span<const FaceSpot> path);

  /// The convex parts of the surface that a dab covers.
  std::vector<std::vector<Vec3>> shape_of(const Dab& dab) const;

  /// The polygons of one color that are joined to `start`, but not over a sharp edge.
  Polygons area_around(PolygonId start) const;

  /// The polygons under some cells that are joined to `start`, and face the grid.
  Polygons polygons_under(const CellGrid& grid, const CellRange& cells, PolygonId start) const;

 private:
  template <class Test>
  Polygons flood(Polygons found, const Test& crosses) const;
  bool lies_under(const CellGrid& grid, const CellRange& cells, PolygonId id) const;
  Dab dab_beside(const CellGrid& grid, const Cell& cell, Polygons neighbors);
  const CellGrid& grid_for_sheet(const Polygons& sheet);
  const CellGrid& endless_grid(const Vec3& normal);
  const Vec3& normal(PolygonId id) const;

  Mesh mesh_;
  double cell_size_;
  EdgeTable edges_;
  std::deque<CellGrid> grids_;
  std::unordered_map<std::uint32_t, const CellGrid*> grid_by_polygon_;
  mutable std::unordered_map<std::uint32_t, Vec3> normals_;
};

/// The colors that cells are to get. The canvas of the grids must outlive it.
class Painting {
 public:
  /// By row, and then by column.
  using Colors = std::map<std::pair<int, int>, ColorIndex>;

  struct Coat {
    CellGrid grid;
    Colors colors;
  };

  void add(const Dab& dab, ColorIndex color);

  /// A polygon takes one coat, which is the last that names it.
  void add(Coat coat, const Polygons& polygons);

  Polygons polygons() const;
  const Coat* coat_of(PolygonId id) const;

 private:
  std::vector<Coat> coats_;
  std::map<const CellGrid*, std::size_t> coat_by_grid_;
  std::map<PolygonId, std::size_t> coat_by_polygon_;
};

/// Leaves the shape as it is, and no crack between faces. A face that ends up in one color is one
/// polygon again. A two-sided face whose sides look alike is painted on both.
Renumbering paint(Mesh& mesh, const Painting& painting, Progress* progress = nullptr);

}  // namespace ved::ops
