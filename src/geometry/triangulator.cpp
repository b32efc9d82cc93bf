#include "ved/geometry/triangulator.hpp"

#include <algorithm>

namespace ved {
namespace {

/// Positive for a left turn. Zero for a straight way, even if rounding has bent it.
double turn_of(const Vec2& a, const Vec2& b, const Vec2& c) {
  const Vec2 first = b - a;
  const Vec2 second = c - a;
  const double turn = first.x * second.y - first.y * second.x;
  return turn * turn > 1e-22 * glm::dot(first, first) * glm::dot(second, second) ? turn : 0;
}

/// False if all of the box lies to the right of the way from `a` to `b`.
bool reaches_left_of(const Vec2& a, const Vec2& b, const Vec2& low, const Vec2& high) {
  return turn_of(a, b, {b.y > a.y ? low.x : high.x, b.x > a.x ? high.y : low.y}) >= 0;
}

}  // namespace

std::span<const CornerTriple> Triangulator::split(const Outline& outline) {
  triangles_.clear();
  const auto count = static_cast<std::uint32_t>(outline.size());
  if (count < 3) return triangles_;
  if (count == 3) return triangles_ = {{0, 1, 2}};

  const Vec3 normal = unit_normal(outline);
  const Vec3 right =
      glm::cross(normal, unit_vector(dominant_axis(normal) == Axis::x ? Axis::y : Axis::x));
  const Vec3 up = glm::cross(normal, right);
  points_.resize(count);
  next_.resize(count);
  previous_.resize(count);
  for (std::uint32_t i = 0; i < count; ++i) {
    const Vec3 offset = outline[i] - outline[0];
    points_[i] = {glm::dot(offset, right), glm::dot(offset, up)};
    next_[i] = outline.next(i);
    previous_[i] = outline.previous(i);
  }
  blockers_.clear();
  for (std::uint32_t i = 0; i < count; ++i) {
    if (turn_at(i) <= 0) blockers_.push_back({.corner = i});
  }
  if (blockers_.empty()) {
    for (std::uint32_t i = 2; i < count; ++i) triangles_.push_back({0, i - 1, i});
  } else {
    arrange(blockers_);
    clip_ears();
  }
  return triangles_;
}

double Triangulator::turn_at(std::uint32_t corner) const {
  return turn_of(points_[previous_[corner]], points_[corner], points_[next_[corner]]);
}

void Triangulator::arrange(std::span<Blocker> tree) {
  if (tree.empty()) return;
  Vec2 low = points_[tree[0].corner];
  Vec2 high = low;
  for (const Blocker& blocker : tree) {
    low = glm::min(low, points_[blocker.corner]);
    high = glm::max(high, points_[blocker.corner]);
  }
  const int axis = high.x - low.x >= high.y - low.y ? 0 : 1;
  const std::size_t root = tree.size() / 2;
  std::nth_element(tree.begin(), tree.begin() + root, tree.end(),
                   [&](const Blocker& a, const Blocker& b) {
                     return points_[a.corner][axis] < points_[b.corner][axis];
                   });
  tree[root].low = low;
  tree[root].high = high;
  arrange(tree.first(root));
  arrange(tree.subspan(root + 1));
}

bool Triangulator::blocks(std::span<const Blocker> tree, std::uint32_t ear) const {
  if (tree.empty()) return false;
  const Vec2& a = points_[previous_[ear]];
  const Vec2& b = points_[ear];
  const Vec2& c = points_[next_[ear]];
  const auto meets = [&](const Vec2& min, const Vec2& max) {
    return reaches_left_of(a, b, min, max) && reaches_left_of(b, c, min, max) &&
           reaches_left_of(c, a, min, max);
  };
  const std::size_t middle = tree.size() / 2;
  const Blocker& root = tree[middle];
  const Vec2 low = glm::min(a, glm::min(b, c));
  const Vec2 high = glm::max(a, glm::max(b, c));
  const double slack = 1e-11 * (high.x - low.x + high.y - low.y);
  if (root.low.x > high.x + slack || root.low.y > high.y + slack || root.high.x < low.x - slack ||
      root.high.y < low.y - slack || !meets(root.low, root.high))
    return false;
  const Vec2& point = points_[root.corner];
  return (!is_clipped(root.corner) && point != a && point != b && point != c &&
          meets(point, point)) ||
         blocks(tree.first(middle), ear) || blocks(tree.subspan(middle + 1), ear);
}

void Triangulator::clip_ears() {
  // Only its neighbors can turn into ears when a corner goes. They move to the back of the queue,
  // which keeps the triangles small.
  const auto count = static_cast<std::uint32_t>(points_.size());
  queue_.clear();
  ticket_.resize(count);
  const auto enqueue = [&](std::uint32_t corner) {
    ticket_[corner] = queue_.size();
    queue_.push_back(corner);
  };
  for (std::uint32_t i = 0; i < count; ++i) enqueue(next_[i]);

  for (std::size_t turn = 0; triangles_.size() + 2 < count; ++turn) {
    const std::uint32_t corner = queue_[turn];
    if (ticket_[corner] != turn) continue;
    // A crossed or flattened outline can run out of ears, and must still end.
    const bool must = turn + 1 == queue_.size();
    if (!must && (turn_at(corner) <= 0 || blocks(blockers_, corner))) continue;
    triangles_.push_back({previous_[corner], corner, next_[corner]});
    next_[previous_[corner]] = next_[corner];
    previous_[next_[corner]] = previous_[corner];
    enqueue(next_[corner]);
    enqueue(previous_[corner]);
  }
}

}  // namespace ved
