#pragma once

#include <span>
#include <vector>

#include "ved/base/progress.hpp"
#include "ved/geometry/polygon.hpp"

namespace ved {

Bounds bounds_of(const Outline& outline);

/// Finds boxes by place. Each node halves its boxes along the axis on which they spread most.
class BoxTree {
 public:
  explicit BoxTree(std::span<const Bounds> boxes, const Progress* progress = nullptr);

  /// Calls `visit` with the number of each box that touches this one.
  template <class Visit>
  void near(const Bounds& box, const Visit& visit) const {
    any_near(box, [&](std::uint32_t number) {
      visit(number);
      return false;
    });
  }

  /// The same until `test` returns true. Returns whether it did.
  template <class Test>
  bool any_near(const Bounds& box, const Test& test) const {
    return !items_.empty() && search(1, items_, box, test);
  }

  /// From a point to the nearest box, or `limit` if none is nearer.
  double distance_from(const Vec3& point, double limit) const;

 private:
  static constexpr std::size_t leaf_size = 6;

  struct Item {
    Bounds box;
    std::uint32_t number = 0;
  };

  void build(std::size_t node, std::span<Item> items, const Progress* progress);
  void approach(std::size_t node, std::span<const Item> items, const Vec3& point,
                double& nearest) const;

  template <class Test>
  bool search(std::size_t node, std::span<const Item> items, const Bounds& box,
              const Test& test) const {
    if (!overlap(nodes_[node], box)) return false;
    if (items.size() > leaf_size) {
      return search(2 * node, items.first(items.size() / 2), box, test) ||
             search(2 * node + 1, items.subspan(items.size() / 2), box, test);
    }
    for (const Item& item : items) {
      if (overlap(item.box, box) && test(item.number)) return true;
    }
    return false;
  }

  std::vector<Item> items_;
  std::vector<Bounds> nodes_;  ///< Node n has the children 2n and 2n + 1.
};

}  // namespace ved
