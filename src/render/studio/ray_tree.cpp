// The tree is built from the top, by the surface area heuristic over bins (Wald, "On fast
// Construction of SAH-based Bounding Volume Hierarchies", 2007). Triangles are tested as by Möller
// and Trumbore. Only the four basic operations are used, so all systems agree to the bit.

#include "render/studio/ray_tree.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <limits>

namespace ved::render {
namespace {

/// Below this depth, nodes are halved by count. So no tree is deeper than twice this.
constexpr int deepest_uneven_node = 20;
constexpr float float_infinity = std::numeric_limits<float>::infinity();

struct FloatBox {
  Float3 low{float_infinity};
  Float3 high{-float_infinity};

  void add(const FloatBox& other) {
    low = glm::min(low, other.low);
    high = glm::max(high, other.high);
  }
  Float3 center() const { return (low + high) * 0.5F; }
  float half_area() const {
    const Float3 size = high - low;
    return size.x * size.y + size.y * size.z + size.z * size.x;
  }
};

struct BoxedTriangle {
  FloatBox box;
  std::uint32_t place = 0;
};
using BoxedTriangles = std::span<BoxedTriangle>;

/// Orders the triangles into two groups, and returns the size of the first.
std::size_t split_by_area(BoxedTriangles triangles) {
  constexpr int bin_count = 12;
  FloatBox centers;
  for (const BoxedTriangle& item : triangles) centers.add({item.box.center(), item.box.center()});
  const Float3 size = centers.high - centers.low;
  const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
  if (!(size[axis] > 1e-20F)) return triangles.size() / 2;
  const float scale = bin_count * 0.999F / size[axis];
  const auto bin_of = [&](const BoxedTriangle& item) {
    return static_cast<int>((item.box.center()[axis] - centers.low[axis]) * scale);
  };
  std::array<FloatBox, bin_count> boxes;
  std::array<std::size_t, bin_count> counts{};
  for (const BoxedTriangle& item : triangles) {
    boxes[bin_of(item)].add(item.box);
    ++counts[bin_of(item)];
  }
  // The first and the last bin are never empty. A leaf costs the same however full it is.
  std::array<float, bin_count> costs{};
  for (const bool from_the_end : {false, true}) {
    FloatBox box;
    std::size_t count = 0;
    for (int step = 0; step < bin_count - 1; ++step) {
      const int bin = from_the_end ? bin_count - 1 - step : step;
      box.add(boxes[bin]);
      count += counts[bin];
      const std::size_t leaves = (count + 3) / 4;
      costs[from_the_end ? bin - 1 : bin] += box.half_area() * static_cast<float>(leaves);
    }
  }
  const auto last_bin = std::min_element(costs.begin(), costs.end() - 1) - costs.begin();
  // By hand, since the library's order differs between systems.
  std::size_t first_count = 0;
  for (BoxedTriangle& item : triangles) {
    if (bin_of(item) <= last_bin) std::swap(item, triangles[first_count++]);
  }
  return first_count;
}

}  // namespace

class RayTree::Builder {
 public:
  Builder(RayTree& tree, std::span<const RayTriangle> triangles, const Progress* progress)
      : tree_(tree), triangles_(triangles), progress_(progress) {}

  std::int32_t add_node(BoxedTriangles all, int depth) {
    if (all.size() > 1000) stop_if_canceled(progress_);
    std::array<BoxedTriangles, 4> parts{all};
    for (std::size_t count = 1; count < parts.size(); ++count) {
      BoxedTriangles& largest = *std::ranges::max_element(parts, {}, &BoxedTriangles::size);
      if (largest.size() <= 4) break;
      const std::size_t first =
          depth < deepest_uneven_node ? split_by_area(largest) : largest.size() / 2;
      parts[count] = largest.subspan(first);
      largest = largest.first(first);
    }
    const std::size_t place = tree_.nodes_.size();
    tree_.nodes_.emplace_back();
    Node node{};
    for (std::size_t child = 0; child < parts.size(); ++child) {
      FloatBox box;
      for (const BoxedTriangle& item : parts[child]) box.add(item.box);
      constexpr float rounding = 2e-7F;
      for (int axis = 0; axis < 3; ++axis) {
        node.bounds[axis][child] = box.low[axis] - rounding;
        node.bounds[3 + axis][child] = box.high[axis] + rounding;
      }
      if (parts[child].empty()) continue;
      node.children[child] =
          parts[child].size() <= 4 ? ~add_leaf(parts[child]) : add_node(parts[child], depth + 1);
    }
    tree_.nodes_[place] = node;
    return static_cast<std::int32_t>(place);
  }

 private:
  std::int32_t add_leaf(BoxedTriangles items) {
    Leaf& leaf = tree_.leaves_.emplace_back();
    for (std::size_t i = 0; i < items.size(); ++i) {
      const auto& [corners, number] = triangles_[items[i].place];
      leaf.numbers[i] = number;
      for (int axis = 0; axis < 3; ++axis) {
        leaf.corner[axis][i] = corners[0][axis];
        leaf.first_edge[axis][i] = corners[1][axis] - corners[0][axis];
        leaf.second_edge[axis][i] = corners[2][axis] - corners[0][axis];
      }
    }
    return static_cast<std::int32_t>(tree_.leaves_.size() - 1);
  }

  RayTree& tree_;
  std::span<const RayTriangle> triangles_;
  const Progress* progress_;
};

RayTree::RayTree(std::span<const RayTriangle> triangles, const Progress* progress) {
  if (triangles.empty()) return;
  std::vector<BoxedTriangle> items(triangles.size());
  for (std::uint32_t place = 0; place < items.size(); ++place) {
    items[place].place = place;
    for (const Float3& corner : triangles[place].corners) items[place].box.add({corner, corner});
  }
  Builder(*this, triangles, progress).add_node(items, 0);
}

template <bool any_will_do>
std::optional<RayTree::Hit> RayTree::trace(const Float3& origin, const Float3& direction,
                                           float reach) const {
  if (nodes_.empty()) return std::nullopt;
  using Three = std::array<Four, 3>;
  const auto all = [](float value) { return Four{value, value, value, value}; };
  const auto most = [](Four a, Four b) { return a > b ? a : b; };
  const auto least = [](Four a, Four b) { return a < b ? a : b; };
  const auto dot = [](const Three& a, const Three& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  };
  const auto cross = [](const Three& a, const Three& b) {
    return Three{a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
  };
  const Three from{all(origin.x), all(origin.y), all(origin.z)};
  const Three way{all(direction.x), all(direction.y), all(direction.z)};
  Three inverse{};
  std::array<int, 3> near_end{};
  std::array<int, 3> far_end{};
  for (int axis = 0; axis < 3; ++axis) {
    const float step = std::abs(direction[axis]) < 1e-12F ? 1e-12F : direction[axis];
    inverse[axis] = all(1 / step);
    near_end[axis] = step < 0 ? axis + 3 : axis;
    far_end[axis] = step < 0 ? axis : axis + 3;
  }

  std::optional<Hit> hit;
  std::array<std::int32_t, 3 * 2 * deepest_uneven_node + 4> stack;
  stack[0] = 0;
  for (std::size_t height = 1; height > 0;) {
    const std::int32_t place = stack[--height];
    if (place >= 0) {
      const Node& node = nodes_[place];
      const auto at = [&](int end, int axis) {
        return (node.bounds[end] - from[axis]) * inverse[axis];
      };
      const Four enters =
          most(most(at(near_end[0], 0), at(near_end[1], 1)), most(at(near_end[2], 2), all(0)));
      const Four leaves =
          least(least(at(far_end[0], 0), at(far_end[1], 1)), least(at(far_end[2], 2), all(reach)));
      const auto crosses = enters <= leaves;
#pragma GCC unroll 4
      for (int child = 0; child < 4; ++child) {
        stack[height] = node.children[child];
        height += crosses[child] & 1;
      }
      continue;
    }
    const Leaf& leaf = leaves_[~place];
    const Three offset{from[0] - leaf.corner[0], from[1] - leaf.corner[1],
                       from[2] - leaf.corner[2]};
    const Three across_second = cross(way, leaf.second_edge);
    const Three across_first = cross(offset, leaf.first_edge);
    const Four scale = 1 / dot(leaf.first_edge, across_second);
    const Four u = dot(offset, across_second) * scale;
    const Four v = dot(way, across_first) * scale;
    const Four distance = dot(leaf.second_edge, across_first) * scale;
    // Triangles overlap a little, so that no light slips between neighbors.
    constexpr float overlap = 1e-5F;
    const auto meets = (u >= -overlap) & (v >= -overlap) & (u + v <= 1 + overlap) & (distance > 0) &
                       (distance < reach);
    if ((meets[0] | meets[1] | meets[2] | meets[3]) == 0) continue;
    if (any_will_do) return Hit();
    for (int i = 0; i < 4; ++i) {
      if (meets[i] == 0 || distance[i] >= reach) continue;
      reach = distance[i];
      hit = {reach, leaf.numbers[i]};
    }
  }
  return hit;
}

std::optional<RayTree::Hit> RayTree::first_hit(const Float3& origin, const Float3& direction,
                                               float reach) const {
  return trace<false>(origin, direction, reach);
}

bool RayTree::is_blocked(const Float3& origin, const Float3& direction, float reach) const {
  return trace<true>(origin, direction, reach).has_value();
}

}  // namespace ved::render
