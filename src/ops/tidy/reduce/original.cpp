#include "ops/tidy/reduce/original.hpp"

#include <tbb/parallel_for.h>

#include "ops/disjoint_sets.hpp"

namespace ved::ops::reduction {
namespace {

/// Eyes, mouths and letters are small patches that stand out. They count more than their area.
void stress_small_patches(Polyhedron& shape, const Tints& tints) {
  constexpr double faint_contrast = 0.1;
  constexpr double small_share = 0.03;
  constexpr double most_stress = 2.5;
  const std::vector<FacetId> all = shape.living();
  DisjointSets<FacetId> patches(shape.facets.size());
  for (const Vertex& vertex : shape.vertices) {
    const auto color = [&](std::size_t i) {
      return tints.colors()[shape.facets[vertex.facets[i]].colors[0]];
    };
    for (std::size_t i = 1; i < vertex.facets.size(); ++i) {
      for (std::size_t k = i; k-- > 0;) {
        if (glm::distance(color(i), color(k)) >= faint_contrast) continue;
        patches.join(vertex.facets[i], vertex.facets[k]);
        break;
      }
    }
  }
  std::vector<double> areas(shape.facets.size());
  double total = 0;
  std::vector<Vec3> points;
  for (const FacetId id : all) {
    shape.points_of(shape.facets[id], points);
    const double area = glm::length(area_vector(points));
    areas[patches.root(id)] += area;
    total += area;
  }
  for (const FacetId id : all) {
    if (const double area = areas[patches.root(id)]; area > 0) {
      shape.facets[id].weight *=
          static_cast<float>(std::clamp(std::sqrt(small_share * total / area), 1.0, most_stress));
    }
  }
}

}  // namespace

Original::Original(Polyhedron shape, const Tints& tints, const Progress* progress)
    : shape_(std::move(shape)), posed_points_(shape_.pose_count) {
  stress_small_patches(shape_, tints);
  for (const FacetId id : shape_.living()) {
    if (shape_.facets[id].warped) shape_.triangulate(id);
  }
  for (const VertexId id : watched(shape_.vertex_ids(), progress)) {
    const Vertex& vertex = shape_.vertices[id];
    if (vertex.facets.empty()) continue;
    for (std::size_t pose = 0; pose < shape_.pose_count; ++pose) {
      for (std::size_t copy = 0; copy < shape_.bodies[vertex.body].drawn; ++copy)
        posed_points_[pose].push_back(shape_.carrier(id, pose, copy)(vertex.at));
    }
  }
  Bounds box;
  for (const Vec3& point : posed_points_[0]) box.add(point);
  diameter_ = glm::length(box.size());

  constexpr std::size_t probes = 8;
  const double pixel_size = diameter_ / 128;
  for (const Picture& picture : pictures(0, probes, pixel_size, progress)) {
    covered_area_ += static_cast<double>(std::ranges::count_if(picture.pixels, &Look::covered)) *
                     pixel_size * pixel_size / probes;
  }
}

double Original::pixel_size_for(double covered_pixels) const {
  // Most pixels are empty if a model is thin or scattered.
  constexpr double least_cover = 0.05;
  return std::sqrt(std::max(covered_area_, least_cover * diameter_ * diameter_) / covered_pixels);
}

std::vector<Picture> Original::pictures(std::size_t first, std::size_t count, double pixel_size,
                                        const Progress* progress) const {
  std::vector<Picture> all;
  for (std::size_t i = 0; i < count; ++i) {
    View& view = all.emplace_back(Picture{View(first + i), {}}).view;
    if (shape_.pose_count > 1 && 2 * i >= count)
      view.pose = 1 + (2 * i - count) * (shape_.pose_count - 1) / count;
  }
  tbb::parallel_for(std::size_t{0}, count, [&](std::size_t i) {
    auto& [view, pixels] = all[i];
    view.frame(posed_points_[view.pose], pixel_size);
    pixels.resize(view.pixel_count());
    std::vector<float> nearest(pixels.size(), farthest);
    std::vector<Vec3> points;
    Projector projector;
    Scanner scanner;
    const auto draw = [&](std::size_t, std::size_t, const Projection& polygon, const Look& look) {
      scanner.scan(polygon, all[i].view, [&](std::uint32_t pixel, float nearness) {
        if (nearness <= nearest[pixel]) return;
        nearest[pixel] = nearness;
        all[i].pixels[pixel] = look;
      });
    };
    for (const Facet& facet : watched(shape_.facets, progress)) {
      shape_.points_of(facet, points);
      if (facet.alive()) projector.project(shape_, facet, points, {&view, 1}, draw);
    }
  });
  return all;
}

}  // namespace ved::ops::reduction
