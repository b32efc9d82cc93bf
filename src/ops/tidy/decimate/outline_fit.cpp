#include "ops/tidy/decimate/outline_fit.hpp"

#include "ops/tidy/decimate/quadric.hpp"

// In each view, walk along the edges that lie on the coarse outline, and measure how far the true
// outline is. Each measurement is a plane that the edge's ends should move to. A vertex goes where
// its planes from all views agree best, and a few rounds let neighbors settle together.

namespace ved::ops {
namespace {

constexpr int outline_views = 24;
constexpr int fitting_rounds = 10;

// In steps of the grid.
constexpr double farthest_outline = 10;
constexpr double measuring_step = 0.5;

Marks covered_lines(const Surface& surface, std::span<const Vec3> places) {
  Marks covered(SightLines::count);
  for (const TriangleId id : surface.alive) {
    SightLines::through(places, surface.triangles[id],
                        [&](int line, double) { covered[line] = 1; });
  }
  return covered;
}

bool is_covered(const Marks& covered, const Vec2& place) {
  const glm::ivec2 line(place + 0.5);
  return std::min(line.x, line.y) >= 0 && std::max(line.x, line.y) < SightLines::across &&
         covered[line.y * SightLines::across + line.x];
}

/// How far outward the outline lies from a place. Nothing if it is out of reach.
std::optional<double> distance_to_outline(const Marks& covered, const Vec2& place,
                                          const Vec2& outward) {
  const bool inside = is_covered(covered, place);
  const double step = inside ? measuring_step : -measuring_step;
  for (int steps = 1; steps * measuring_step < farthest_outline; ++steps) {
    if (is_covered(covered, place + outward * (steps * step)) != inside)
      return (steps - 0.5) * step;
  }
  return std::nullopt;
}

/// Adds the planes that one view asks for. They measure from where each vertex is now.
void add_pulls(const Surface& surface, const SightLines& lines, const Marks& wanted,
               std::span<Quadric> pulls) {
  const std::vector<Vec3> places = lines.places_of(surface.positions);
  const Marks covered = covered_lines(surface, places);
  for (const TriangleId id : surface.alive) {
    const DotTriple& triangle = surface.triangles[id];
    for (int side = 0; side < 3; ++side) {
      const DotId from = triangle[side];
      const DotId to = triangle[(side + 1) % 3];
      const Vec2 along(places[to] - places[from]);
      const int steps = static_cast<int>(glm::length(along));
      if (steps == 0) continue;
      Vec2 outward = glm::normalize(Vec2(along.y, -along.x));
      if (glm::dot(outward, Vec2(places[triangle[(side + 2) % 3]] - places[from])) > 0)
        outward = -outward;
      for (int step = 0; step < steps; ++step) {
        const double share = (step + 0.5) / steps;
        const Vec2 place = Vec2(places[from]) + along * share;
        if (is_covered(covered, place + outward * 0.75)) continue;
        const std::optional<double> distance = distance_to_outline(wanted, place, outward);
        if (!distance) continue;
        const Plane plane{lines.in_space(outward * *distance),
                          unit_or_zero(lines.in_space(outward))};
        // Weighing by the distance's inverse makes least squares seek the least area between.
        const double weight = 1 / std::max(1.0, std::abs(*distance));
        pulls[from] += Quadric(plane, weight * (1 - share));
        pulls[to] += Quadric(plane, weight * share);
      }
    }
  }
}

bool may_move(const Surface& surface, DotId vertex, std::span<const TriangleId> around) {
  const std::optional<Mirror>& mirror = surface.mirror_at(vertex);
  if (around.empty() || !surface.vertices[vertex].moved ||
      (mirror && mirror->holds(surface.positions[vertex])))
    return false;
  for (std::size_t i = 0; i < around.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const double cosine = glm::dot(unit_or_zero(surface.area_vector(around[i])),
                                     unit_or_zero(surface.area_vector(around[j])));
      if (cosine > 1 - 1e-8) return false;
    }
  }
  return true;
}

}  // namespace

OutlineFit::OutlineFit(const Surface& surface, const Progress* progress) {
  const Bounds box = surface.bounds();
  if (surface.alive.empty() || glm::length(box.size()) == 0) return;
  for (int view = 0; view < outline_views; ++view) {
    stop_if_canceled(progress);
    const SightLines lines(box, view, outline_views);
    views_.push_back({lines, covered_lines(surface, lines.places_of(surface.positions))});
  }
}

void OutlineFit::apply(Surface& surface, const Progress* progress) const {
  // As many measurements as would say "stay here": a vertex with few of them barely moves.
  constexpr double inertia = 5;
  const Buckets<TriangleId> around = surface.triangles_by_vertex();
  const Dots movable = ids_where<DotId>(surface.positions.size(), [&](DotId vertex) {
    return may_move(surface, vertex, around[vertex]);
  });
  const std::vector<Vec3> starts = surface.positions;
  std::vector<Vec3> normals(surface.triangles.size());
  for (const TriangleId id : surface.alive) normals[id] = unit_or_zero(surface.area_vector(id));
  const auto has_turned = [&](TriangleId id) {
    return glm::dot(unit_or_zero(surface.area_vector(id)), normals[id]) < 0.8;
  };
  for (int round = 0; round < fitting_rounds; ++round) {
    std::vector<Quadric> pulls(surface.positions.size());
    for (const auto& [lines, covered] : views_) {
      stop_if_canceled(progress);
      add_pulls(surface, lines, covered, pulls);
    }
    for (const DotId vertex : movable) {
      Vec3& position = surface.positions[vertex];
      const Vec3 before = position;
      for (const Axis axis : {Axis::x, Axis::y, Axis::z})
        pulls[vertex] += Quadric({starts[vertex] - before, unit_vector(axis)}, inertia);
      position += pulls[vertex].best_near(Vec3(0));
      const std::optional<Mirror>& mirror = surface.mirror_at(vertex);
      if (std::ranges::any_of(around[vertex], has_turned) ||
          (mirror && mirror->separates(before, position)))
        position = before;
    }
  }
}

}  // namespace ved::ops
