#include "target/film/film_edges.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "ved/base/sorted_unique.hpp"

namespace ved {
namespace {

constexpr int fine_steps = 1024;  ///< To a pixel.

Vec2 place_of(const FilmPoint& point) { return {point.x, point.y}; }

double length_of(const FilmEdge& edge) {
  return glm::distance(place_of(edge.from), place_of(edge.to));
}

double distance_to_edge(const FilmPoint& point, const FilmPoint& from, const FilmPoint& to) {
  const Vec2 way = place_of(to) - place_of(from), offset = place_of(point) - place_of(from);
  const double share = from == to ? 0 : glm::dot(offset, way) / glm::dot(way, way);
  return glm::distance(offset, way * std::clamp(share, 0.0, 1.0));
}

/// Edges in the same place become one, or none.
FilmEdges combined(FilmEdges edges) {
  for (FilmEdge& edge : edges) {
    if (edge.to < edge.from) std::swap(edge.from, edge.to);
  }
  std::ranges::sort(edges);
  FilmEdges kept;
  for (const FilmEdge& edge : edges) {
    if (!kept.empty() && kept.back().from == edge.from && kept.back().to == edge.to) {
      kept.back().change ^= edge.change;
    } else {
      kept.push_back(edge);
    }
  }
  std::erase_if(kept,
                [](const FilmEdge& edge) { return edge.change == 0 || edge.from == edge.to; });
  return kept;
}

/// The ends of edges, in order, and the edges at each.
struct FilmGraph {
  explicit FilmGraph(const FilmEdges& edges) {
    for (const FilmEdge& edge : edges) points.insert(points.end(), {edge.from, edge.to});
    points = sorted_unique(std::move(points));
    edges_at.resize(points.size());
    for (std::size_t i = 0; i < edges.size(); ++i) {
      ends.push_back({number_of(edges[i].from), number_of(edges[i].to)});
      for (const std::size_t end : ends[i]) edges_at[end].push_back(i);
    }
  }

  std::size_t number_of(const FilmPoint& point) const {
    return std::ranges::lower_bound(points, point) - points.begin();
  }

  std::vector<FilmPoint> points;
  std::vector<std::vector<std::size_t>> edges_at;
  std::vector<std::array<std::size_t, 2>> ends;
};

void add_path(FilmEdges& edges, std::span<const FilmPoint> path, int change) {
  for (std::size_t i = 1; i < path.size(); ++i) edges.push_back({path[i - 1], path[i], change});
}

/// Edges that lie along each other then have the same ends, and can cancel.
FilmEdges split_at_points(const FilmEdges& edges) {
  constexpr int reach = 2;
  const FilmGraph graph(edges);
  FilmEdges split;
  for (const FilmEdge& edge : edges) {
    const auto [left, right] = std::minmax(edge.from.x, edge.to.x);
    const Vec2 way = place_of(edge.to) - place_of(edge.from);
    const auto along = [&](const FilmPoint& point) {
      return glm::dot(place_of(point) - place_of(edge.from), way);
    };
    std::vector<FilmPoint> path{edge.from, edge.to};
    for (std::size_t i = graph.number_of({edge.from.y - reach - 1, 0});
         i < graph.points.size() && graph.points[i].y <= edge.to.y + reach; ++i) {
      const FilmPoint& point = graph.points[i];
      if (point.x >= left - reach && point.x <= right + reach && along(point) > 0 &&
          along(point) < along(edge.to) && distance_to_edge(point, edge.from, edge.to) < reach)
        path.push_back(point);
    }
    std::ranges::stable_sort(path, {}, along);
    add_path(split, path, edge.change);
  }
  return combined(std::move(split));
}

/// As Douglas and Peucker simplify a line.
void add_straightened(FilmEdges& edges, std::span<const FilmPoint> path, int change,
                      double tolerance) {
  std::size_t worst = 0;
  double widest = tolerance;
  for (std::size_t i = 1; i + 1 < path.size(); ++i) {
    if (const double miss = distance_to_edge(path[i], path.front(), path.back()); miss > widest)
      std::tie(worst, widest) = std::pair(i, miss);
  }
  if (worst == 0) return edges.push_back({path.front(), path.back(), change});
  add_straightened(edges, path.first(worst + 1), change, tolerance);
  add_straightened(edges, path.subspan(worst), change, tolerance);
}

/// Where only two edges meet they have the same change, so a run of them can be made straighter.
/// The corners of the screen stay.
FilmEdges straightened(const FilmEdges& edges, double tolerance, FilmPoint far_corner) {
  const FilmGraph graph(edges);
  const auto is_joint = [&](std::size_t number) {
    const FilmPoint& point = graph.points[number];
    return graph.edges_at[number].size() != 2 ||
           ((point.x == 0 || point.x == far_corner.x) && (point.y == 0 || point.y == far_corner.y));
  };
  std::vector<bool> is_done(edges.size());
  FilmEdges result;
  const auto follow = [&](std::size_t at, std::size_t edge) {
    std::vector<FilmPoint> path{graph.points[at]};
    const int change = edges[edge].change;
    while (!is_done[edge]) {
      is_done[edge] = true;
      at = graph.ends[edge][graph.ends[edge][0] == at ? 1 : 0];
      path.push_back(graph.points[at]);
      if (!is_joint(at)) edge = graph.edges_at[at][graph.edges_at[at][0] == edge ? 1 : 0];
    }
    if (path.size() > 1) add_straightened(result, path, change, tolerance);
  };
  // Loops that have no joint come last.
  for (const bool from_joints : {true, false}) {
    for (std::size_t at = 0; at < graph.points.size(); ++at) {
      if (is_joint(at) != from_joints) continue;
      for (const std::size_t edge : graph.edges_at[at]) follow(at, edge);
    }
  }
  return combined(std::move(result));
}

/// The shortest go first. The end with more length of edges at it stays in its place, and none
/// leaves the border of the screen.
FilmEdges without_short_edges(FilmEdges edges, double shortest, FilmPoint far_corner) {
  const FilmGraph graph(edges);
  std::vector<std::size_t> merged_into(graph.points.size()), order(edges.size());
  std::iota(merged_into.begin(), merged_into.end(), 0);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return length_of(edges[i]); });
  const auto root_of = [&](std::size_t point) {
    while (merged_into[point] != point) point = merged_into[point];
    return point;
  };
  const auto rank = [&](std::size_t number) {
    const FilmPoint& point = graph.points[number];
    double length = 0;
    for (const std::size_t edge : graph.edges_at[number]) length += length_of(edges[edge]);
    const int borders = (point.x == 0 ? 1 : 0) | (point.x == far_corner.x ? 2 : 0) |
                        (point.y == 0 ? 4 : 0) | (point.y == far_corner.y ? 8 : 0);
    return std::pair(borders, length);
  };
  for (const std::size_t edge : order) {
    std::size_t stays = root_of(graph.ends[edge][0]), goes = root_of(graph.ends[edge][1]);
    if (glm::distance(place_of(graph.points[stays]), place_of(graph.points[goes])) >= shortest)
      continue;
    if (rank(stays) < rank(goes)) std::swap(stays, goes);
    if ((rank(goes).first & ~rank(stays).first) == 0) merged_into[goes] = stays;
  }
  for (std::size_t i = 0; i < edges.size(); ++i) {
    edges[i].from = graph.points[root_of(graph.ends[i][0])];
    edges[i].to = graph.points[root_of(graph.ends[i][1])];
  }
  return combined(std::move(edges));
}

bool has_ends_on_both_sides(const FilmEdge& edge, const FilmEdge& of) {
  const auto side = [&](const FilmPoint& point) {
    return 1.0 * (of.to.x - of.from.x) * (point.y - of.from.y) -
           1.0 * (of.to.y - of.from.y) * (point.x - of.from.x);
  };
  return side(edge.from) * side(edge.to) < 0;
}

/// Between edges that rounding has crossed lies a sliver of a color that neither side has. So one
/// is bent through the nearest end of the other. Returns whether any crossed.
bool uncross(FilmEdges& edges) {
  FilmEdges added;
  std::vector<bool> is_bent(edges.size());
  for (std::size_t i = 0; i < edges.size(); ++i) {
    for (std::size_t j = i + 1; j < edges.size() && edges[j].from.y <= edges[i].to.y; ++j) {
      if (is_bent[i] || is_bent[j] || !has_ends_on_both_sides(edges[i], edges[j]) ||
          !has_ends_on_both_sides(edges[j], edges[i]))
        continue;
      const std::array<std::pair<std::size_t, FilmPoint>, 4> bends{
          {{i, edges[j].from}, {i, edges[j].to}, {j, edges[i].from}, {j, edges[i].to}}};
      const auto [bent, through] = std::ranges::min(bends, {}, [&](const auto& bend) {
        return distance_to_edge(bend.second, edges[bend.first].from, edges[bend.first].to);
      });
      is_bent[bent] = true;
      // The edge itself cancels when they are combined.
      add_path(added, std::array{edges[bent].from, through, edges[bent].to, edges[bent].from},
               edges[bent].change);
    }
  }
  edges.insert(edges.end(), added.begin(), added.end());
  edges = combined(std::move(edges));
  return !added.empty();
}

}  // namespace

FilmEdges fine_edges(std::span<const ScreenFace> pieces) {
  FilmEdges edges;
  for (const ScreenFace& piece : pieces) {
    std::vector<FilmPoint> path;
    for (std::size_t i = 0; i <= piece.corners.size(); ++i) {
      const Vec3 corner = glm::round(piece.corners[i % piece.corners.size()] * (1.0 * fine_steps));
      path.push_back({static_cast<int>(corner.y), static_cast<int>(corner.x)});
    }
    add_path(edges, path, piece.color);
  }
  return straightened(split_at_points(combined(std::move(edges))), 4, {});
}

FilmEdges coarse_edges(FilmEdges fine, Size size, double blur) {
  constexpr int most_rounds = 8;
  constexpr double unseen_bend = 0.25;
  const FilmPoint far_corner{size.height * fine_steps, size.width * fine_steps};
  FilmEdges edges = without_short_edges(std::move(fine), blur * fine_steps, far_corner);
  edges = straightened(edges, std::max(unseen_bend, blur / 3) * fine_steps, far_corner);
  for (FilmEdge& edge : edges) {
    for (FilmPoint* end : {&edge.from, &edge.to}) {
      *end = {std::clamp((end->y + fine_steps / 2) / fine_steps, 0, size.height),
              std::clamp((end->x + fine_steps / 2) / fine_steps, 0, size.width)};
    }
  }
  edges = straightened(combined(std::move(edges)), unseen_bend, {size.height, size.width});
  for (int round = 0; round < most_rounds && uncross(edges);) ++round;
  return edges;
}

}  // namespace ved
