#pragma once

#include <functional>

#include "ops/solid/boolean/operands.hpp"
#include "ved/geometry/box_tree.hpp"

namespace ved::ops {

/// Finds the triangles with an area by place. Each shell has a tree of boxes over its triangles in
/// Morton order, which is several times quicker to build than a BoxTree (Lauterbach et al., 2009).
/// With a BoxTree for each shell, a large boolean takes much longer: see tests/bench/booleans.
class ShellTrees {
 public:
  using PairVisitor = std::function<void(TriangleId, TriangleId)>;

  ShellTrees(const Operands& operands, const Progress* progress);

  /// The shells whose boxes touch this one's, with itself.
  std::vector<ShellId> shells_near(ShellId shell) const;

  /// In steps of the lattice, and a little too large.
  Bounds box(ShellId shell) const;

  /// Visits the pairs of a triangle of each shell whose boxes touch, or nearly.
  void pairs(ShellId first, ShellId second, const PairVisitor& visit) const;

  /// The triangles that may meet a ray from a place on the lattice along an axis, in the shells
  /// that may hold that place.
  std::vector<TriangleId> along_ray(const Vec3& start, int axis, ShellId ignored) const;

  /// Those without an area.
  const std::vector<TriangleId>& flattened() const { return flattened_; }

 private:
  struct Box {
    glm::ivec3 min{std::numeric_limits<int>::max()};
    glm::ivec3 max{std::numeric_limits<int>::min()};

    bool touches(const Box& other) const {
      return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y &&
             other.min.y <= max.y && min.z <= other.max.z && other.min.z <= max.z;
    }
    Box with(const Box& other) const {
      return {glm::min(min, other.min), glm::max(max, other.max)};
    }
    std::int64_t girth() const {
      return std::int64_t{max.x - min.x} + (max.y - min.y) + (max.z - min.z);
    }
  };
  struct Item {
    std::uint32_t code = 0;
    TriangleId triangle;
  };
  struct Node {
    Box box;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    std::uint32_t second_child = 0;  ///< The first one comes next. Zero for a leaf.
  };

  std::vector<Bounds> plant(const Operands& operands, const Progress* progress);
  std::uint32_t grow(std::uint32_t first, std::uint32_t count);
  std::span<const Item> items_of(const Node& node) const {
    return std::span(items_).subspan(node.first, node.count);
  }
  void descend(std::uint32_t first, std::uint32_t second, const PairVisitor& visit) const;
  void collect(std::uint32_t node, const Box& box, std::vector<TriangleId>& found) const;

  std::vector<Box> boxes_;  ///< By triangle.
  std::vector<Item> items_;
  std::vector<Node> nodes_;
  std::vector<std::uint32_t> roots_;
  std::vector<TriangleId> flattened_;
  std::vector<Bounds> shell_boxes_;
  BoxTree shells_;
};

}  // namespace ved::ops
