#include "ved/geometry/box_tree.hpp"

#include <algorithm>
#include <bit>

namespace ved {

Bounds bounds_of(const Outline& outline) {
  Bounds box;
  for (std::size_t i = 0; i < outline.size(); ++i) box.add(outline[i]);
  return box;
}

BoxTree::BoxTree(std::span<const Bounds> boxes, const Progress* progress)
    : nodes_(2 * std::bit_ceil(boxes.size() / leaf_size + 1)) {
  stop_if_canceled(progress);
  items_.reserve(boxes.size());
  for (std::uint32_t i = 0; i < boxes.size(); ++i) {
    if (!boxes[i].empty()) items_.push_back({boxes[i], i});
  }
  build(1, items_, progress);
}

double BoxTree::distance_from(const Vec3& point, double limit) const {
  if (!items_.empty()) approach(1, items_, point, limit);
  return limit;
}

void BoxTree::approach(std::size_t node, std::span<const Item> items, const Vec3& point,
                       double& nearest) const {
  const auto gap = [&](const Bounds& box) {
    return glm::distance(point, glm::clamp(point, box.min, box.max));
  };
  if (gap(nodes_[node]) >= nearest) return;
  if (items.size() <= leaf_size) {
    for (const Item& item : items) nearest = std::min(nearest, gap(item.box));
    return;
  }
  const std::array halves{items.first(items.size() / 2), items.subspan(items.size() / 2)};
  const std::size_t nearer = gap(nodes_[2 * node + 1]) < gap(nodes_[2 * node]) ? 1 : 0;
  for (const std::size_t half : {nearer, 1 - nearer})
    approach(2 * node + half, halves[half], point, nearest);
}

void BoxTree::build(std::size_t node, std::span<Item> items, const Progress* progress) {
  stop_if_canceled(progress);
  Bounds middles;
  for (const Item& item : items) {
    nodes_[node].add(item.box);
    middles.add(item.box.min + item.box.max);
  }
  if (items.size() <= leaf_size) return;
  const int axis = index_of(dominant_axis(middles.size()));
  const std::size_t half = items.size() / 2;
  std::nth_element(items.begin(), items.begin() + half, items.end(),
                   [&](const Item& a, const Item& b) {
                     return a.box.min[axis] + a.box.max[axis] < b.box.min[axis] + b.box.max[axis];
                   });
  build(2 * node, items.first(half), progress);
  build(2 * node + 1, items.subspan(half), progress);
}

}  // namespace ved
