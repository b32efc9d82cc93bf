#include "ops/shapes/relief/mosaic.hpp"

#include "ops/chains.hpp"
#include "ops/shapes/relief/clearance.hpp"
#include "ops/tidy/coincident.hpp"
#include "ved/geometry/box_tree.hpp"
#include "ved/geometry/predicates.hpp"

// Drawings are rounded to a few digits, so outlines that are meant to meet only nearly do. Close
// dots are welded, and each side is led through the dots that lie close to it. Both banks of a
// hairline gap or sliver are then the same sides in opposite directions, and cancel. What is left
// is traced into loops again. In a crowd of dots, that can push one side over another. The whole is
// then tried again at a finer grain.

namespace ved::ops::flat {
namespace {

/// For each edge, how many more times a color's rings run from `a` to `b` than back.
using Flows = std::map<Edge, int>;

class SideSnapper {
 public:
  SideSnapper(std::span<const Vec3> dots, Dots kept, double noise)
      : dots_(dots), kept_(std::move(kept)), noise_(noise), tree_(boxes()) {}

  /// The dots that the side is led through, with both its ends. They are the same either way.
  Dots stops_along(DotId from, DotId to) const {
    if (from == to) return {from};
    const Edge edge = Edge::between(from, to);
    const Vec3& a = dots_[edge.a];
    const Vec3& b = dots_[edge.b];
    std::vector<std::pair<double, DotId>> stops{{0, edge.a}, {1, edge.b}};
    tree_.near({glm::min(a, b), glm::max(a, b)}, [&](std::size_t i) {
      const DotId dot = kept_[i];
      const double share = glm::dot(dots_[dot] - a, b - a) / glm::dot(b - a, b - a);
      if (share > 0 && share < 1 && distance_to_side(dots_[dot], a, b) <= noise_)
        stops.emplace_back(share, dot);
    });
    std::ranges::sort(stops);
    Dots path;
    for (const auto& [share, dot] : stops) path.push_back(dot);
    if (from != edge.a) std::ranges::reverse(path);
    return path;
  }

  void add_side(DotId from, DotId to, Flows& flows) const {
    const Dots path = stops_along(from, to);
    for (std::size_t i = 1; i < path.size(); ++i)
      flows[Edge::between(path[i - 1], path[i])] += path[i - 1] < path[i] ? 1 : -1;
  }

 private:
  std::vector<Bounds> boxes() const {
    std::vector<Bounds> around;
    for (const DotId dot : kept_) around.push_back({dots_[dot] - noise_, dots_[dot] + noise_});
    return around;
  }

  std::span<const Vec3> dots_;
  Dots kept_;
  double noise_;
  BoxTree tree_;
};

/// Douglas and Peucker's rule, between dots that are marked already.
void mark_bends(std::span<const Vec3> dots, const Dots& path, double noise, Marks& needed) {
  std::vector<std::pair<std::size_t, std::size_t>> stretches;
  for (std::size_t from = 0, to = 1; to < path.size(); ++to) {
    if (needed[path[to]]) stretches.emplace_back(std::exchange(from, to), to);
  }
  while (!stretches.empty()) {
    const auto [from, to] = stretches.back();
    stretches.pop_back();
    std::pair farthest(noise, to);
    for (std::size_t i = from + 1; i < to; ++i) {
      farthest = std::max(farthest,
                          {distance_to_side(dots[path[i]], dots[path[from]], dots[path[to]]), i});
    }
    if (farthest.second == to) continue;
    needed[path[farthest.second]] = 1;
    stretches.insert(stretches.end(), {{from, farthest.second}, {farthest.second, to}});
  }
}

/// The dots where outlines branch or bend.
Marks shaping_dots(std::span<const Vec3> dots, const Edges& edges, double noise) {
  std::vector<int> degrees(dots.size());
  for (const Edge edge : edges) {
    ++degrees[edge.a];
    ++degrees[edge.b];
  }
  Marks needed(dots.size());
  for (std::size_t i = 0; i < dots.size(); ++i) needed[i] = degrees[i] > 2 ? 1 : 0;
  for (Chain& chain : chains_of(dots.size(), edges)) {
    if (chain.closed) {
      // The farthest dot in a slanted direction is a true corner.
      const auto reach = [&](DotId dot) { return glm::dot(dots[dot], Vec3(0.8, 0.3, 0)); };
      std::rotate(chain.dots.begin(), std::ranges::min_element(chain.dots, {}, reach),
                  chain.dots.end());
      chain.dots.push_back(chain.dots.front());
    }
    needed[chain.dots.front()] = needed[chain.dots.back()] = 1;
    mark_bends(dots, chain.dots, noise, needed);
  }
  return needed;
}

/// Where there is a choice, a loop turns as far left as it can, and so keeps to one patch.
std::vector<Dots> traced_loops(std::span<const Vec3> dots, const Flows& flows) {
  std::multimap<DotId, DotId> sides;
  for (const auto& [edge, flow] : flows) {
    for (int i = 0; i < std::abs(flow); ++i)
      sides.insert(flow > 0 ? std::pair(edge.a, edge.b) : std::pair(edge.b, edge.a));
  }
  std::vector<Dots> loops;
  while (!sides.empty()) {
    const auto first = sides.begin();
    Dots& loop = loops.emplace_back();
    auto side = first;
    do {
      const auto [from, to] = *side;
      loop.push_back(from);
      if (side != first) sides.erase(side);
      const auto turn = [&dots, before = from](const std::pair<const DotId, DotId>& next) {
        return turn_between(dots[next.first] - dots[before], dots[next.second] - dots[next.first]);
      };
      side = std::ranges::max_element(sides.lower_bound(to), sides.upper_bound(to), {}, turn);
    } while (side != first);
    sides.erase(first);
  }
  return loops;
}

/// Gives each hole to the smallest loop around it. False unless outer loops and holes alternate, as
/// when a sliver has been turned inside out.
bool add_tiles(Mosaic& mosaic, ColorIndex color, std::vector<Dots> loops) {
  const auto area_of = [&](const Dots& loop) { return area_vector({mosaic.dots, loop}).z; };
  std::erase_if(loops, [&](const Dots& loop) { return area_of(loop) == 0; });
  std::vector<Bounds> boxes;
  std::vector<double> areas;
  std::vector<std::size_t> tiles;
  for (const Dots& loop : loops) {
    boxes.push_back(bounds_of(Outline(mosaic.dots, loop)));
    tiles.push_back(mosaic.tiles.size());
    if (areas.emplace_back(area_of(loop)) > 0) mosaic.tiles.push_back({color, {loop}});
  }
  const BoxTree tree(boxes);
  for (std::size_t i = 0; i < loops.size(); ++i) {
    const Vec3 point = (mosaic.dots[loops[i][0]] + mosaic.dots[loops[i][1]]) / 2.0;
    std::optional<std::size_t> around;
    tree.near({point, point}, [&](std::size_t other) {
      if (other != i && (!around || std::abs(areas[other]) < std::abs(areas[*around])) &&
          encloses({mosaic.dots, loops[other]}, {0, 0, 1}, point))
        around = other;
    });
    const bool is_in_tile = around && areas[*around] > 0;
    if (is_in_tile != (areas[i] < 0)) return false;
    if (around && is_in_tile) mosaic.tiles[tiles[*around]].loops.push_back(loops[i]);
  }
  return true;
}

std::optional<Mosaic> snapped_mosaic(const Painting& painting, double noise) {
  Mosaic mosaic;
  for (const auto& [color, rings] : painting) {
    for (const Ring& ring : rings) {
      for (const Vec2& corner : ring) mosaic.dots.emplace_back(corner, 0);
    }
  }
  const Mesh cloud{.dots = std::vector(mosaic.dots)};
  // Each color has its own copy of a shared dot, and all copies must go the same way.
  const double rounding = noise / 1000;
  const Dots originals = merge_targets(cloud, all_dots(cloud), rounding);
  Dots welded = merge_targets(cloud, sorted(originals), 2 * noise);
  for (const DotId dot : cloud.dot_ids()) welded[dot] = welded[originals[dot]];
  const SideSnapper snapper(mosaic.dots, sorted(welded), noise);
  // Where three colors meet, one may have no dot. Its side must follow when that dot is welded.
  const SideSnapper junctions(mosaic.dots, sorted(originals), rounding);

  std::map<ColorIndex, Flows> flows;
  Edges edges;
  std::size_t first = 0;
  for (const auto& [color, rings] : painting) {
    for (const Ring& ring : rings) {
      for (std::size_t i = 0; i < ring.size(); ++i) {
        const Dots path =
            junctions.stops_along(DotId(first + i), DotId(first + (i + 1) % ring.size()));
        for (std::size_t step = 1; step < path.size(); ++step)
          snapper.add_side(welded[path[step - 1]], welded[path[step]], flows[color]);
      }
      first += ring.size();
    }
    for (const auto& [edge, flow] : flows[color]) {
      if (flow != 0) edges.push_back(edge);
    }
  }

  const Marks needed = shaping_dots(mosaic.dots, sorted(std::move(edges)), noise);
  std::vector<Dots> all_loops;
  for (const auto& [color, of_color] : flows) {
    std::vector<Dots> loops = traced_loops(mosaic.dots, of_color);
    for (Dots& loop : loops) std::erase_if(loop, [&](DotId dot) { return !needed[dot]; });
    all_loops.insert(all_loops.end(), loops.begin(), loops.end());
    if (!add_tiles(mosaic, color, std::move(loops))) return std::nullopt;
  }
  if (!loops_keep_clear(mosaic.dots, all_loops, noise / 100)) return std::nullopt;
  return mosaic;
}

}  // namespace

Mosaic mosaic_of(const Painting& painting, double noise) {
  for (int attempt = 0; attempt < 8; ++attempt, noise /= 3) {
    if (std::optional<Mosaic> mosaic = snapped_mosaic(painting, noise)) return std::move(*mosaic);
  }
  fail("the outlines are too tangled; try another detail");
}

}  // namespace ved::ops::flat
