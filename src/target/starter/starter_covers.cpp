#include "target/starter/starter_covers.hpp"

#include <algorithm>
#include <cmath>

#include "ved/geometry/box_tree.hpp"
#include "ved/geometry/convex_overlap.hpp"
#include "ved/geometry/polygon.hpp"

namespace ved {
namespace {

/// Beside the size of the polygon underneath.
constexpr double highest_cover = 0.3;

double size_of_face(const Outline& outline) { return std::sqrt(glm::length(area_vector(outline))); }

std::vector<Vec3> corners_of_face(const Outline& outline) {
  std::vector<Vec3> corners;
  for (std::size_t i = 0; i < outline.size(); ++i) corners.push_back(outline[i]);
  return corners;
}

bool lies_close_over(const StarterPolygon& over, const StarterPolygon& under,
                     std::span<const std::vector<Vec3>> poses) {
  // A base that bends takes its middle a little away from what lies on it.
  constexpr double lowest_cover = -0.03;
  bool overlaps = false;
  for (const std::vector<Vec3>& dots : poses) {
    const Outline base(dots, under.corners);
    const Outline top(dots, over.corners);
    const Vec3 normal = unit_normal(base);
    const double size = size_of_face(base);
    const double height = glm::dot(center(top) - center(base), normal);
    if (height < lowest_cover * size || height > highest_cover * size) return false;
    overlaps = overlaps ||
               !part_over(corners_of_face(top), corners_of_face(base), normal, size / 50).empty();
  }
  return overlaps;
}

}  // namespace

std::vector<StarterCover> order_for_sorting(std::span<StarterPolygon> polygons,
                                            std::span<const std::vector<Vec3>> poses,
                                            const Progress* progress) {
  constexpr double largest_cover = 0.8;
  const auto size_of = [&](const StarterPolygon& one) {
    return size_of_face({poses[0], one.corners});
  };
  std::ranges::stable_sort(polygons, std::greater(), size_of);
  std::vector<Bounds> boxes(polygons.size());
  for (std::size_t i = 0; i < polygons.size(); ++i) {
    for (const DotId dot : polygons[i].corners) boxes[i].add(poses[0][dot]);
  }
  const BoxTree tree(boxes, progress);
  std::vector<StarterCover> covers;
  for (std::size_t under = 0; under < polygons.size(); ++under) {
    stop_if_canceled(progress);
    const double size = size_of(polygons[under]);
    const double reach = highest_cover * size;
    tree.near({boxes[under].min - reach, boxes[under].max + reach}, [&](std::uint32_t over) {
      if (size_of(polygons[over]) < largest_cover * size &&
          lies_close_over(polygons[over], polygons[under], poses))
        covers.push_back({under, over});
    });
  }
  return covers;
}

}  // namespace ved
