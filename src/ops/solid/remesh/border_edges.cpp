#include "ops/solid/remesh/border_edges.hpp"

#include <functional>

#include "ops/disjoint_sets.hpp"
#include "ved/model/adjacency.hpp"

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

void sort_by_edge(std::span<BorderEdge> pieces, const Progress* progress = nullptr) {
  std::ranges::sort(pieces, checking(std::less(), progress),
                    [](const BorderEdge& piece) { return piece.arrow.edge().key(); });
}

void append_uncanceled(std::span<BorderEdge> border, std::vector<BorderEdge>& left) {
  sort_by_edge(border);
  for (auto first = border.begin(), last = first; first != border.end(); first = last) {
    const Edge edge = first->arrow.edge();
    int balance = 0;
    bool seam = false;
    for (; last != border.end() && last->arrow.edge() == edge; ++last) {
      balance += last->arrow.from == edge.a ? 1 : -1;
      seam = seam || last->seam;
    }
    if (edge.a == edge.b) continue;
    const int slit = seam && balance == 0 ? 1 : 0;
    for (int i = 0; i < balance + slit; ++i) left.push_back({{edge.a, edge.b}, first->facet, seam});
    for (int i = 0; i < slit - balance; ++i) left.push_back({{edge.b, edge.a}, first->facet, seam});
  }
}

}  // namespace

DotFinder::DotFinder(std::span<const Vec3> places, Marks wanted, double tolerance,
                     const Progress* progress)
    : places_(places),
      wanted_(std::move(wanted)),
      dots_(marked<DotId>(wanted_)),
      tolerance_(tolerance),
      tree_(boxes_around(places, dots_, tolerance), progress) {}

Dots DotFinder::weld_targets(const Progress* progress) const {
  DisjointSets<DotId> sets(places_.size());
  for (const DotId dot : watched(dots_, progress)) {
    tree_.near({places_[dot], places_[dot]},
               [&](std::size_t other) { sets.join(dot, dots_[other]); });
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
    const DotId dot = dots_[number];
    if (wanted_[dot] && distance_beside(from, places_[dot], to) <= tolerance_) found.push_back(dot);
  });
  std::ranges::sort(found, {}, [&](DotId dot) {
    return std::pair(glm::dot(places_[dot] - from, to - from), dot);
  });
  if (arrow.from != edge.a) std::reverse(found.begin(), found.end());
  return found;
}

std::vector<Dots> walks_along(std::vector<Arrow> arrows) {
  std::ranges::sort(arrows, {}, [](const Arrow& arrow) { return std::pair(arrow.from, arrow.to); });
  Marks taken(arrows.size());
  std::vector<Dots> walks;
  for (std::size_t first = 0; first < arrows.size(); ++first) {
    if (taken[first]) continue;
    Dots& walk = walks.emplace_back();
    for (std::size_t at = first; at < arrows.size();) {
      taken[at] = 1;
      walk.push_back(arrows[at].from);
      const DotId end = arrows[at].to;
      at = std::ranges::lower_bound(arrows, end, {}, &Arrow::from) - arrows.begin();
      while (at < arrows.size() && taken[at] && arrows[at].from == end) ++at;
      if (at < arrows.size() && arrows[at].from != end) break;
    }
  }
  return walks;
}

Marks border_dots(std::size_t dot_count, const std::vector<BorderEdge>& pieces) {
  Marks marks(dot_count);
  for (const BorderEdge& piece : pieces) marks[piece.arrow.from] = 1;
  return marks;
}

void split_borders(std::vector<BorderEdge>& pieces, const DotFinder& finder,
                   const Progress* progress) {
  sort_by_edge(pieces, progress);
  const std::size_t count = pieces.size();
  Edge edge;
  Dots between;
  for (std::size_t i = 0; i < count; ++i) {
    if (pieces[i].arrow.edge() != edge) {
      stop_if_canceled(progress);
      edge = pieces[i].arrow.edge();
      between = finder.between({edge.a, edge.b});
    }
    const bool forward = pieces[i].arrow.from == edge.a;
    for (std::size_t step = 0; step < between.size(); ++step) {
      BorderEdge part = pieces[i];
      part.arrow.to = pieces[i].arrow.from = between[forward ? step : between.size() - 1 - step];
      pieces.push_back(part);
    }
  }
  if (pieces.size() > count) sort_by_edge(pieces, progress);
}

void cancel_borders(std::vector<BorderEdge>& pieces, const Progress* progress) {
  std::size_t facet_count = 0;
  for (const BorderEdge& piece : watched(pieces, progress))
    facet_count = std::max<std::size_t>(facet_count, piece.facet + 1);
  Buckets<BorderEdge> borders(facet_count, [&](const auto& put) {
    for (const BorderEdge& piece : watched(pieces, progress)) put(piece.facet, piece);
  });
  pieces.clear();
  for (const FacetId facet : watched(IdRange<FacetId>(facet_count), progress))
    append_uncanceled(borders[facet], pieces);
}

void straighten_borders(std::vector<BorderEdge>& pieces, std::span<const Vec3> places, Marks pinned,
                        std::size_t first_new, double tolerance, const Progress* progress) {
  std::vector<std::array<DotId, 2>> neighbors(places.size());
  const auto link = [&](DotId dot, DotId other) {
    auto& [first, second] = neighbors[dot];
    if (first == other || second == other) return;
    if (second.valid()) pinned[dot] = 1;
    (first.valid() ? second : first) = other;
  };
  for (const BorderEdge& piece : pieces) {
    link(piece.arrow.from, piece.arrow.to);
    link(piece.arrow.to, piece.arrow.from);
  }
  // One at a time, or two dots close to a corner could each pass for straight.
  const auto original = neighbors;
  Marks gone(places.size());
  Dots dots = marked<DotId>(border_dots(places.size(), pieces));
  std::reverse(dots.begin(), dots.end());
  for (const DotId dot : watched(dots, progress)) {
    const auto [before, after] = neighbors[dot];
    if (pinned[dot] || !after.valid() || before == after) continue;
    const double warp =
        dot < first_new ? 0 : flat_warp * glm::distance(places[before], places[after]);
    if (distance_beside(places[before], places[dot], places[after]) > tolerance + warp) continue;
    gone[dot] = 1;
    std::ranges::replace(neighbors[before], dot, after);
    std::ranges::replace(neighbors[after], dot, before);
  }
  std::erase_if(pieces, [&](const BorderEdge& piece) { return gone[piece.arrow.from]; });
  for (BorderEdge& piece : pieces) {
    DotId& to = piece.arrow.to;
    for (DotId from = piece.arrow.from; gone[to];)
      from = std::exchange(to, original[to][original[to][0] == from ? 1 : 0]);
  }
  cancel_borders(pieces, progress);
}

}  // namespace ved::ops
