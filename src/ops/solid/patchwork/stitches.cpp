#include "ops/solid/patchwork/stitches.hpp"


#include "ops/disjoint_sets.hpp"

namespace ved::ops {
namespace {

std::vector<Bounds> boxes_around(std::span<const Vec3> places, const Dots& dots, double margin) {
  std::vector<Bounds> boxes;
  boxes.reserve(dots.size());
  for (const DotId dot : dots) boxes.push_back({places[dot] - margin, places[dot] + margin});
  return boxes;
}

/// How far a point is from the way between two others. Infinite if it lies beyond an end.
double distance_beside(const Vec3& from, const Vec3& point, const Vec3& to) {
  const Vec3 along = to - from;
  if (glm::dot(point - from, along) <= 0 || glm::dot(to - point, along) <= 0)
    return std::numeric_limits<double>::infinity();
  return glm::length(glm::cross(point - from, along)) / glm::length(along);
}

}  // namespace

DotFinder::DotFinder(std::span<const Vec3> places, Dots dots, double tolerance)
    : places_(places),
      dots_(std::move(dots)),
      tolerance_(tolerance),
      tree_(boxes_around(places, dots_, tolerance)) {}

Dots DotFinder::weld_targets() const {
  DisjointSets<DotId> sets(places_.size());
  for (const DotId dot : dots_) {
    tree_.near({places_[dot], places_[dot]}, [&](std::size_t other) { sets.join(dot, dots_[other]); });
  }
  Dots targets;
  targets.reserve(places_.size());
  for (const DotId dot : IdRange<DotId>(places_.size())) targets.push_back(sets.root(dot));
  return targets;
}

Dots DotFinder::between(Arrow arrow) const {
  // Both directions must get the same answer.
  const Edge edge = arrow.edge();
  const Vec3& from = places_[edge.a];
  const Vec3& to = places_[edge.b];
  Dots found;
  tree_.near({glm::min(from, to), glm::max(from, to)}, [&](std::size_t number) {
    if (distance_beside(from, places_[dots_[number]], to) <= tolerance_) found.push_back(dots_[number]);
  });
  std::ranges::sort(found, {}, [&](DotId dot) {
    return std::pair(glm::dot(places_[dot] - from, to - from), dot);
  });
  if (arrow.from != edge.a) std::reverse(found.begin(), found.end());
  return found;
}

Dots dots_of(const std::vector<Stitch>& stitches) {
  Dots dots;
  dots.reserve(stitches.size());
  for (const Stitch& stitch : stitches) dots.push_back(stitch.arrow.from);
  return sorted(std::move(dots));
}

void split_stitches(std::vector<Stitch>& stitches, const DotFinder& finder) {
  for (std::size_t i = stitches.size(); i-- > 0;) {
    for (const DotId dot : finder.between(stitches[i].arrow)) {
      Stitch part = stitches[i];
      part.arrow.to = stitches[i].arrow.from = dot;
      stitches.push_back(part);
    }
  }
}

void cancel_stitches(std::vector<Stitch>& stitches) {
  const auto key = [](const Stitch& one) { return std::pair(one.facet.value, one.arrow.edge().key()); };
  std::ranges::sort(stitches, {}, key);
  std::vector<Stitch> left;
  left.reserve(stitches.size());
  for (auto first = stitches.begin(), last = first; first != stitches.end(); first = last) {
    const auto [a, b] = first->arrow.edge();
    int balance = 0;
    bool seam = false;
    for (; last != stitches.end() && key(*last) == key(*first); ++last) {
      balance += last->arrow.from == a ? 1 : -1;
      seam = seam || last->seam;
    }
    if (a == b) continue;
    const int slit = seam && balance == 0 ? 1 : 0;
    for (int i = 0; i < balance + slit; ++i) left.push_back({{a, b}, first->facet, seam});
    for (int i = 0; i < slit - balance; ++i) left.push_back({{b, a}, first->facet, seam});
  }
  stitches = std::move(left);
}

void straighten_stitches(std::vector<Stitch>& stitches, std::span<const Vec3> places, Marks pinned,
                         std::size_t first_new, double tolerance) {
  std::vector<std::array<DotId, 2>> neighbors(places.size());
  const auto link = [&](DotId dot, DotId other) {
    auto& [first, second] = neighbors[dot];
    if (first == other || second == other) return;
    if (second.valid()) pinned[dot] = 1;
    (first.valid() ? second : first) = other;
  };
  for (const Stitch& stitch : stitches) {
    link(stitch.arrow.from, stitch.arrow.to);
    link(stitch.arrow.to, stitch.arrow.from);
  }
  // One at a time, or two dots close to a corner could each pass for straight.
  const auto original = neighbors;
  Marks gone(places.size());
  Dots dots = dots_of(stitches);
  std::reverse(dots.begin(), dots.end());
  for (const DotId dot : dots) {
    const auto [before, after] = neighbors[dot];
    if (pinned[dot] || !after.valid() || before == after) continue;
    const double warp = dot < first_new ? 0 : flat_warp * glm::distance(places[before], places[after]);
    if (distance_beside(places[before], places[dot], places[after]) > tolerance + warp) continue;
    gone[dot] = 1;
    std::ranges::replace(neighbors[before], dot, after);
    std::ranges::replace(neighbors[after], dot, before);
  }
  std::erase_if(stitches, [&](const Stitch& stitch) { return gone[stitch.arrow.from]; });
  for (Stitch& stitch : stitches) {
    DotId& to = stitch.arrow.to;
    for (DotId from = stitch.arrow.from; gone[to];)
      from = std::exchange(to, original[to][original[to][0] == from ? 1 : 0]);
  }
  cancel_stitches(stitches);
}

}  // namespace ved::ops
