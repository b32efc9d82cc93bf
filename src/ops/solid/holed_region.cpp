#include "ops/solid/holed_region.hpp"

#include "ops/solid/plane/region.hpp"
#include "ved/base/error.hpp"

namespace ved::ops {
namespace {

std::vector<Dots> pieces_between(std::span<const Vec3> dots, Dots outer, std::vector<Dots> holes,
                                 Filling filling) {
  const Vec3 normal = area_vector({dots, outer});
  for (Dots& hole : holes) {
    if (glm::dot(area_vector({dots, hole}), normal) > 0) std::reverse(hole.begin(), hole.end());
  }
  holes.insert(holes.begin(), std::move(outer));
  std::vector<Arrow> border;
  for (const Dots& loop : holes) {
    for (std::size_t i = 0; i < loop.size(); ++i)
      border.push_back({loop[i], loop[(i + 1) % loop.size()]});
  }
  auto polygons = polygons_within(dots, normal, border, filling);
  if (!polygons) fail("the rims of a hole cross each other");
  return std::move(*polygons);
}

}  // namespace

std::vector<Dots> polygons_between(std::span<const Vec3> dots, Dots outer,
                                   std::vector<Dots> holes) {
  return pieces_between(dots, std::move(outer), std::move(holes), Filling::fewest_polygons);
}

std::vector<Dots> triangles_between(std::span<const Vec3> dots, Dots outer,
                                    std::vector<Dots> holes) {
  return pieces_between(dots, std::move(outer), std::move(holes), Filling::triangles);
}

}  // namespace ved::ops
