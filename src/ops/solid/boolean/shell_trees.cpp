#include "ops/solid/boolean/shell_trees.hpp"

#include <bit>
#include <numeric>

namespace ved::ops {
namespace {

/// Boxes count in units of 2 to this many steps, and are one unit too large all round.
constexpr int box_shift = 11;

glm::ivec3 box_place(const LatticePoint& point) {
  return {point.x >> box_shift, point.y >> box_shift, point.z >> box_shift};
}

/// The top ten bits of a place in a box, with two zeros between them.
std::uint32_t spread_bits(int place) {
  std::uint32_t bits = static_cast<std::uint32_t>(place + (1 << 29)) >> 20;
  bits = (bits | bits << 16) & 0x030000ff;
  bits = (bits | bits << 8) & 0x0300f00f;
  bits = (bits | bits << 4) & 0x030c30c3;
  return (bits | bits << 2) & 0x09249249;
}

/// One pass of a radix sort. Returns where each key's items end.
template <class Item, class Key>
std::vector<std::uint32_t> sort_by_key(std::vector<Item>& items, std::vector<Item>& spare,
                                       std::size_t key_count, const Key& key) {
  std::vector<std::uint32_t> places(key_count);
  for (const Item& item : items) ++places[key(item)];
  std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
  spare.resize(items.size());
  for (const Item& item : items) spare[places[key(item)]++] = item;
  items.swap(spare);
  return places;
}

}  // namespace

ShellTrees::ShellTrees(const Operands& operands, const Progress* progress)
    : shell_boxes_(plant(operands, progress)), shells_(shell_boxes_) {}

std::vector<Bounds> ShellTrees::plant(const Operands& operands, const Progress* progress) {
  const ExactPoints points(operands.dots);
  boxes_.reserve(operands.triangles.size());
  items_.reserve(operands.triangles.size());
  for (const Triangle& corners : watched(operands.triangles, progress)) {
    const TriangleId id(boxes_.size());
    Box& box = boxes_.emplace_back();
    for (const DotId dot : corners) {
      const glm::ivec3 place = box_place(operands.dots[dot]);
      box = box.with({place - 1, place + 1});
    }
    const glm::ivec3 middle = (box.min + box.max) / 2;
    if (points.plane(corners).exists()) {
      items_.push_back(
          {spread_bits(middle.x) << 2 | spread_bits(middle.y) << 1 | spread_bits(middle.z), id});
    } else {
      flattened_.push_back(id);
    }
  }
  std::vector<Item> spare;
  for (const int shift : {0, 10, 20}) {
    sort_by_key(items_, spare, 1024, [&](const Item& item) { return item.code >> shift & 1023; });
    stop_if_canceled(progress);
  }
  const auto shell_of = [&](const Item& item) { return operands.shell_ids[item.triangle]; };

  std::vector<Bounds> reaches;
  nodes_.reserve(items_.size() / 2);
  std::uint32_t first = 0;
  for (const std::uint32_t end : sort_by_key(items_, spare, operands.shells.size(), shell_of)) {
    stop_if_canceled(progress);
    roots_.push_back(grow(first, end - first));
    reaches.push_back({nodes_[roots_.back()].box.min, nodes_[roots_.back()].box.max});
    first = end;
  }
  return reaches;
}

std::uint32_t ShellTrees::grow(std::uint32_t first, std::uint32_t count) {
  constexpr std::uint32_t leaf_size = 8;
  const auto number = static_cast<std::uint32_t>(nodes_.size());
  Node node = nodes_.emplace_back(Node{.first = first, .count = count});
  const auto items = items_of(node);
  if (count <= leaf_size) {
    for (const Item& item : items) node.box = node.box.with(boxes_[item.triangle]);
  } else {
    const std::uint32_t bit = std::bit_floor(items.front().code ^ items.back().code);
    const auto is_low = [&](const Item& item) { return (item.code & bit) == 0; };
    const std::uint32_t low =
        bit == 0 ? count / 2 : std::ranges::partition_point(items, is_low) - items.begin();
    grow(first, low);
    node.second_child = grow(first + low, count - low);
    node.box = nodes_[number + 1].box.with(nodes_[node.second_child].box);
  }
  nodes_[number] = node;
  return number;
}

std::vector<ShellId> ShellTrees::shells_near(ShellId shell) const {
  std::vector<ShellId> found;
  shells_.near(shell_boxes_[shell], [&](std::size_t other) { found.emplace_back(other); });
  return found;
}

Bounds ShellTrees::box(ShellId shell) const {
  constexpr double unit = 1 << box_shift;
  return {shell_boxes_[shell].min * unit, shell_boxes_[shell].max * unit};
}

void ShellTrees::pairs(ShellId first, ShellId second, const PairVisitor& visit) const {
  descend(roots_[first], roots_[second], visit);
}

void ShellTrees::descend(std::uint32_t first, std::uint32_t second,
                         const PairVisitor& visit) const {
  const Node& one = nodes_[first];
  const Node& other = nodes_[second];
  if (!one.box.touches(other.box)) return;
  if (one.second_child == 0 && other.second_child == 0) {
    for (const Item& a : items_of(one)) {
      if (!boxes_[a.triangle].touches(other.box)) continue;
      for (const Item& b : items_of(other)) {
        if ((first != second || &a < &b) && boxes_[a.triangle].touches(boxes_[b.triangle]))
          visit(a.triangle, b.triangle);
      }
    }
  } else if (first == second) {
    descend(first + 1, first + 1, visit);
    descend(first + 1, one.second_child, visit);
    descend(one.second_child, one.second_child, visit);
  } else if (other.second_child == 0 ||
             (one.second_child != 0 && one.box.girth() > other.box.girth())) {
    descend(first + 1, second, visit);
    descend(one.second_child, second, visit);
  } else {
    descend(first, second + 1, visit);
    descend(first, other.second_child, visit);
  }
}

void ShellTrees::collect(std::uint32_t node, const Box& box, std::vector<TriangleId>& found) const {
  if (!nodes_[node].box.touches(box)) return;
  if (nodes_[node].second_child != 0) {
    collect(node + 1, box, found);
    collect(nodes_[node].second_child, box, found);
    return;
  }
  for (const Item& item : items_of(nodes_[node])) {
    if (boxes_[item.triangle].touches(box)) found.push_back(item.triangle);
  }
}

std::vector<TriangleId> ShellTrees::along_ray(const Vec3& start, int axis, ShellId ignored) const {
  const glm::ivec3 place = box_place(start);
  Box ray{place, place};
  ray.max[axis] = std::numeric_limits<int>::max();
  std::vector<TriangleId> found;
  // A ray leaves a shell as often as it enters it, unless it starts within its box.
  shells_.near({place, place}, [&](std::size_t shell) {
    if (shell != ignored) collect(roots_[shell], ray, found);
  });
  return found;
}

}  // namespace ved::ops
