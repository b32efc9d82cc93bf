#pragma once

#include <glm/ext/vector_int3.hpp>

#include "ops/rig/figure.hpp"

namespace ved::ops::rigging {

/// A cell's numbers are the coordinates of its middle.
using Cell = glm::ivec3;

inline Cell cell_at(const Vec3& point) { return {glm::floor(point + 0.5)}; }

/// One half of a symmetric space: the cells with x = 0 lie on the plane, and those with a negative
/// x are the images of the others. All beyond the grid is zero.
class Voxels {
 public:
  Voxels() = default;
  explicit Voxels(const Cell& size, float value = 0)
      : size_(size), values_(static_cast<std::size_t>(size.x) * size.y * size.z, value) {}

  const Cell& size() const { return size_; }
  std::size_t count() const { return values_.size(); }

  bool has(const Cell& cell) const {
    return cell.x >= 0 && cell.y >= 0 && cell.z >= 0 && cell.x < size_.x && cell.y < size_.y &&
           cell.z < size_.z;
  }
  std::size_t number_of(const Cell& cell) const {
    return (static_cast<std::size_t>(cell.y) * size_.z + cell.z) * size_.x + cell.x;
  }
  Cell cell_of(std::size_t number) const {
    return {number % size_.x, number / size_.x / size_.z, number / size_.x % size_.z};
  }

  float operator()(Cell cell) const {
    cell.x = std::abs(cell.x);
    return has(cell) ? values_[number_of(cell)] : 0;
  }
  float& operator[](const Cell& cell) { return values_[number_of(cell)]; }

  template <class Visit>
  void for_cells(const Visit& visit) const {
    for (int y = 0; y < size_.y; ++y) {
      for (int z = 0; z < size_.z; ++z) {
        for (int x = 0; x < size_.x; ++x) visit(Cell(x, y, z));
      }
    }
  }

  /// Lowers each value to the least sum of another and the distance to that one. Only cells whose
  /// value is above `floor` change.
  void spread_minimum(float floor, const Progress* progress);

 private:
  Cell size_{0};
  std::vector<float> values_;
};

/// Sets the cells that a triangle passes through to 1.
void draw_triangle(Voxels& surface, TriangleCorners corners);

/// For the cells that a surface encloses, or nearly does: how far it is to the outside.
Voxels depths_within(const Voxels& surface, const Progress* progress);

/// The same for the cells that are not zero.
Voxels depths_of(Voxels solid, const Progress* progress);

/// How fast the depth grows from a cell: 0 in the middle of a limb, and 1 near its surface.
float steepness(const Voxels& depths, const Cell& cell);

/// Dijkstra's algorithm, over the cost of crossing each cell. The ends are within the grid.
std::vector<Vec3> cheapest_path(const Voxels& costs, const Cell& from, const Cell& to,
                                const Progress* progress);

}  // namespace ved::ops::rigging
