#include "render/finish/inner_lines.hpp"

#include "render/finish/outline.hpp"

namespace ved::render {
namespace {

/// Flatter folds than this are taken for the facets of a curve.
constexpr double cosine_of_crease = 0.75;

/// Whether one facet passes before the other between two pixels, instead of meeting it there.
bool is_depth_step(const SightLines& sight, const Facet& one, const Facet& other, const Vec2& here,
                   const Vec2& there) {
  constexpr double least_step_in_pixels = 3;
  const double depth = sight.depth_of(one, here);
  const double gap_here = depth - sight.depth_of(other, here);
  const double gap_there = sight.depth_of(one, there) - sight.depth_of(other, there);
  // Near a curved outline, facets are seen edge on, and depth along the ray means little.
  const double squareness = -glm::dot(one.normal + other.normal, sight.direction(here)) / 2;
  return gap_here * gap_there > 0 &&
         std::min(std::abs(gap_here), std::abs(gap_there)) * squareness >
             least_step_in_pixels * sight.pixel_width(depth);
}

}  // namespace

std::vector<char> inner_lines(const Facets& facets, const FacetMap& map, const Camera& camera,
                              Outlined outlined, int width) {
  const SightLines sight(camera);
  std::vector<char> marks(map.ids.size());
  const auto compare = [&](glm::ivec2 first, glm::ivec2 second) {
    const Facet& one = facets[map.at(first.x, first.y)];
    const Facet& other = facets[map.at(second.x, second.y)];
    if (!one.is_face() || !other.is_face()) return;
    const Vec2 here = Vec2(first) + 0.5;
    const Vec2 there = Vec2(second) + 0.5;
    const bool steps = is_depth_step(sight, one, other, here, there);
    const bool creased = steps || glm::dot(one.normal, other.normal) < cosine_of_crease;
    if (one.object == other.object && (outlined != Outlined::creases || !creased)) return;
    // Where facets meet, depth would choose one side here and the other there.
    const bool first_is_behind = steps ? sight.depth_of(one, here) > sight.depth_of(other, there)
                                       : map.at(first.x, first.y) < map.at(second.x, second.y);
    const glm::ivec2 marked = first_is_behind ? first : second;
    marks[static_cast<std::size_t>(marked.y) * map.size.width + marked.x] = 1;
  };
  for (int y = 0; y < map.size.height; ++y) {
    for (int x = 0; x < map.size.width; ++x) {
      if (x > 0 && map.at(x - 1, y) != map.at(x, y)) compare({x - 1, y}, {x, y});
      if (y > 0 && map.at(x, y - 1) != map.at(x, y)) compare({x, y - 1}, {x, y});
    }
  }
  if (width > 1) marks = grown_marks(marks, map.size, width / 2);
  for (std::size_t i = 0; i < marks.size(); ++i) {
    if (map.ids[i] == no_facet) marks[i] = 0;
  }
  return marks;
}

}  // namespace ved::render
