#include "ops/tidy/reduce/descent.hpp"

#include <tbb/parallel_for.h>

#include "ops/tidy/reduce/flattening.hpp"
#include "ved/geometry/polygon.hpp"

namespace ved::ops::reduction {
namespace {

constexpr std::size_t pictures_per_step = 6;

}  // namespace

Descent::Descent(Polyhedron& shape, const Tints& tints, const PolygonBudget& budget,
                 std::vector<Picture> wanted)
    : shape_(shape),
      inspector_(shape, budget),
      wanted_(std::move(wanted)),
      finders_(pictures_per_step, GradientFinder(shape, tints)),
      room_(shape.bounds()) {
  const double margin = 0.02 * glm::length(room_.size());
  room_ = {room_.min - margin, room_.max + margin};
}

void Descent::prepare() {
  facets_ = shape_.living();
  facings_.assign(shape_.facets.size(), Vec3(0));
  pinned_.assign(shape_.vertices.size(), 0);
  reaches_.assign(shape_.vertices.size(), std::numeric_limits<double>::infinity());
  std::vector<Vec3> points;
  for (const FacetId id : facets_) {
    Facet& facet = shape_.facets[id];
    shape_.points_of(facet, points);
    const Vec3 normal = normal_of(shape_, facet, points);
    if (inspector_.is_sound(facet, points, normal)) facings_[id] = normal;
    const double size = std::sqrt(glm::length(area_vector(points)));
    for (const VertexId corner : facet.corners) {
      if (facet.square || shape_.vertices[corner].fixed) pinned_[corner] = 1;
      reaches_[corner] = std::min(reaches_[corner], size);
    }
    if (std::ranges::all_of(facet.corners,
                            [&](VertexId corner) { return shape_.vertices[corner].loose; }))
      facet.warped = false;
  }
}

std::vector<Vec3> Descent::positions() const {
  std::vector<Vec3> all;
  all.reserve(shape_.vertices.size());
  for (const Vertex& vertex : shape_.vertices) all.push_back(vertex.at);
  return all;
}

std::vector<Vec3> Descent::next_gradient() {
  // The pictures are sorted by pose, so a step takes some from all along the list.
  const std::size_t stride = wanted_.size() / pictures_per_step;
  const std::size_t first = next_picture_++ % stride;
  tbb::parallel_for(std::size_t{0}, pictures_per_step,
                    [&](std::size_t i) { finders_[i].find(facets_, wanted_[first + i * stride]); });
  std::vector<Vec3> sum(shape_.vertices.size(), Vec3(0));
  for (const GradientFinder& finder : finders_) {
    for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += finder.last()[i];
  }
  return sum;
}

Ring Descent::keep_sound(const std::vector<Vec3>& old) {
  Ring returned;
  std::vector<FacetId> waiting = facets_;
  std::vector<Vec3> points;
  while (!waiting.empty()) {
    const FacetId id = waiting.back();
    waiting.pop_back();
    const Facet& facet = shape_.facets[id];
    const auto has_moved = [&](VertexId corner) {
      return shape_.vertices[corner].at != old[corner];
    };
    if (std::ranges::none_of(facet.corners, has_moved)) continue;
    shape_.points_of(facet, points);
    const std::optional<Mirror>& seam = shape_.bodies[facet.body].seam;
    const auto has_strayed = [&](VertexId corner) {
      const Vec3& at = shape_.vertices[corner].at;
      return has_moved(corner) &&
             (!overlap(room_, {at, at}) || (seam && seam->separates(at, old[corner])));
    };
    if (std::ranges::none_of(facet.corners, has_strayed) &&
        (facings_[id] == Vec3(0) || inspector_.is_sound(facet, points, facings_[id])))
      continue;
    for (const VertexId corner : facet.corners) {
      if (!has_moved(corner)) continue;
      Vertex& vertex = shape_.vertices[corner];
      vertex.at = old[corner];
      returned.push_back(corner);
      waiting.insert(waiting.end(), vertex.facets.begin(), vertex.facets.end());
    }
  }
  return returned;
}

void Descent::run(int steps, double first_stride, const Progress* progress) {
  constexpr double inertia = 0.7;
  constexpr double memory = 0.9;
  constexpr int flattening_iterations = 20;
  prepare();
  const Ring movable = ids_where<VertexId>(shape_.vertices.size(), [&](VertexId id) {
    return shape_.vertices[id].loose && pinned_[id] == 0 && !shape_.vertices[id].facets.empty();
  });
  if (movable.empty()) return;
  const double pixel_size = 1 / wanted_[0].view.scale;
  std::vector<Vec3> velocities(shape_.vertices.size(), Vec3(0));
  std::vector<double> powers(shape_.vertices.size());
  std::vector<double> mobilities(shape_.vertices.size());
  for (int step = 0; step < steps; ++step) {
    stop_if_canceled(progress);
    // As in RMSProp, a vertex's step does not depend on how steep its gradients tend to be.
    const std::vector<Vec3> gradient = next_gradient();
    double typical = 0;
    for (const VertexId id : movable) {
      powers[id] = glm::mix(glm::dot(gradient[id], gradient[id]), powers[id],
                            std::min(memory, step / (step + 1.0)));
      typical += std::sqrt(powers[id]) / static_cast<double>(movable.size());
    }
    if (typical == 0) continue;
    const double stride = first_stride * (1 - 0.95 * step / steps);
    const std::vector<Vec3> old = positions();
    for (const VertexId id : movable) {
      Vertex& vertex = shape_.vertices[id];
      mobilities[id] = std::clamp(reaches_[id] / 4, pixel_size / 4, pixel_size) /
                       (std::sqrt(powers[id]) + typical / 4);
      velocities[id] = glm::mix(gradient[id] * mobilities[id], velocities[id], inertia);
      if (vertex.on_seam) velocities[id][index_of(shape_.bodies[vertex.body].seam->axis)] = 0;
      vertex.at -= velocities[id] * stride;
    }
    flatten(shape_, facets_, mobilities, flattening_iterations);
    for (const VertexId id : keep_sound(old)) velocities[id] = Vec3(0);
  }
}

void Descent::settle(const Progress* progress) {
  constexpr int rounds = 80;
  constexpr int iterations = 80;
  prepare();
  std::vector<double> mobilities(shape_.vertices.size());
  for (const VertexId id : shape_.vertex_ids())
    mobilities[id] = pinned_[id] != 0 ? 0 : shape_.vertices[id].loose ? 1 : 0;
  std::vector<Vec3> points;
  // Where flatness cannot be had nearby, the search for it would ruin the shape.
  const double leash = 2 / wanted_[0].view.scale;
  const std::vector<Vec3> start = positions();
  std::vector<Vec3> best = start;
  double least_warp = std::numeric_limits<double>::infinity();
  for (int round = 0; round < rounds; ++round) {
    stop_if_canceled(progress);
    double total_warp = 0;
    for (const FacetId id : facets_) {
      const Facet& facet = shape_.facets[id];
      shape_.points_of(facet, points);
      const Vec3 normal = normal_of(shape_, facet, points);
      double height = 0;
      double extent = 0;
      for (const Vec3& point : points) {
        height = std::max(height, std::abs(glm::dot(point - points[0], normal)));
        extent = std::max(extent, glm::distance(point, points[0]));
      }
      if (facet.warped || height <= fold_tolerance / 8 * extent) continue;
      total_warp += height;
      // The vertices that no move has touched give way only where they must.
      for (const VertexId corner : facet.corners) {
        if (round >= 3 && pinned_[corner] == 0 && mobilities[corner] == 0) mobilities[corner] = 0.1;
      }
    }
    if (total_warp == 0) return;
    const std::vector<Vec3> old = positions();
    if (total_warp < least_warp) {
      least_warp = total_warp;
      best = old;
    }
    flatten(shape_, facets_, mobilities, iterations);
    for (const VertexId id : shape_.vertex_ids()) {
      Vec3& at = shape_.vertices[id].at;
      if (const double drift = glm::distance(at, start[id]); drift > leash) {
        at = glm::mix(start[id], at, leash / drift);
        mobilities[id] /= 3;
      }
    }
    for (const VertexId id : keep_sound(old)) mobilities[id] /= 3;
  }
  for (const VertexId id : shape_.vertex_ids()) shape_.vertices[id].at = best[id];
}

}  // namespace ved::ops::reduction
