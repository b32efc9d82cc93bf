#include "ops/tidy/reduce/gradient.hpp"

namespace ved::ops::reduction {

void GradientFinder::draw(std::span<const FacetId> facets, const View& view) {
  drawn_.assign(1, {});
  corners_.clear();
  nearest_.assign(view.pixel_count(), farthest);
  shown_.assign(view.pixel_count(), 0);
  std::vector<Vec3> points;
  for (const FacetId id : facets) {
    const auto add = [&](std::size_t, std::size_t copy, const Projection& polygon,
                         const Look& look) {
      const auto number = static_cast<std::uint32_t>(drawn_.size());
      const auto begin = static_cast<std::uint32_t>(corners_.size());
      corners_.insert(corners_.end(), polygon.corners.begin(), polygon.corners.end());
      drawn_.push_back({id, static_cast<std::uint32_t>(copy), begin,
                        static_cast<std::uint32_t>(corners_.size()), polygon.normal, look});
      scanner_.scan(polygon, view, [&](std::uint32_t pixel, float nearness) {
        if (nearness <= nearest_[pixel]) return;
        nearest_[pixel] = nearness;
        shown_[pixel] = number;
      });
    };
    shape_.points_of(shape_.facets[id], points);
    projector_.project(shape_, shape_.facets[id], points, {&view, 1}, add);
  }
  slopes_.assign(corners_.size(), Vec3(0));
}

std::optional<GradientFinder::Crossing> GradientFinder::crossing_of(const Drawn& polygon,
                                                                    const Vec2& pixel,
                                                                    int axis) const {
  const int other = 1 - axis;
  for (std::uint32_t from = polygon.end - 1, to = polygon.begin; to < polygon.end; from = to++) {
    const Vec3& a = corners_[from];
    const Vec3& b = corners_[to];
    if ((a[other] < pixel[other]) == (b[other] < pixel[other])) continue;
    const double share = (pixel[other] - a[other]) / (b[other] - a[other]);
    const double place = a[axis] + share * (b[axis] - a[axis]) - pixel[axis];
    if (place >= 0 && place <= 1) return Crossing{from, to, share};
  }
  return std::nullopt;
}

/// `force` is what the error gains as the polygon comes nearer at that pixel.
void GradientFinder::push_plane(const Drawn& polygon, const Vec2& pixel, double force) {
  const auto closeness = [&](std::uint32_t corner) {
    const Vec2 gap = Vec2(corners_[corner]) - pixel;
    return 1 / (glm::dot(gap, gap) + 1);
  };
  double total = 0;
  for (std::uint32_t i = polygon.begin; i < polygon.end; ++i) total += closeness(i);
  const Vec3 push = polygon.normal * (force / std::max(polygon.normal.z, 0.2) / total);
  for (std::uint32_t i = polygon.begin; i < polygon.end; ++i) slopes_[i] += push * closeness(i);
}

/// Between a pixel and the next one along an axis.
void GradientFinder::weigh_border(const Picture& wanted, std::uint32_t pixel, int axis) {
  const auto width = static_cast<std::uint32_t>(wanted.view.width);
  const std::array pixels{pixel, pixel + (axis == 0 ? 1 : width)};
  const std::array sides{&drawn_[shown_[pixels[0]]], &drawn_[shown_[pixels[1]]]};
  // What the error gains as the first side takes ground from the second.
  double gain = 0;
  for (const std::uint32_t at : pixels) {
    gain += (tints_.error(sides[0]->look, wanted.pixels[at]) -
             tints_.error(sides[1]->look, wanted.pixels[at])) /
            2;
  }
  if (gain == 0) return;
  const std::uint32_t row = pixel / width;
  const Vec2 place(pixel % width, row);
  const std::array crossings{crossing_of(*sides[0], place, axis),
                             crossing_of(*sides[1], place, axis)};
  for (const auto& crossing : crossings) {
    if (!crossing) continue;
    const double own = crossings[0] && crossings[1] ? gain / 2 : gain;
    slopes_[crossing->from][axis] += own * (1 - crossing->share);
    slopes_[crossing->to][axis] += own * crossing->share;
  }
  if (crossings[0] || crossings[1] || !sides[0]->facet.valid() || !sides[1]->facet.valid()) return;
  const auto slope = [&](int side) {
    return sides[side]->normal[axis] / std::max(sides[side]->normal.z, 0.2);
  };
  // Surfaces that nearly coincide would get forces without limit.
  const double steepness = std::max(std::abs(slope(0) - slope(1)), 0.3);
  push_plane(*sides[0], place, gain / steepness);
  push_plane(*sides[1], place, -gain / steepness);
}

void GradientFinder::weigh_shade(const Drawn& polygon) {
  const std::span<const Vec3> own(corners_.data() + polygon.begin, corners_.data() + polygon.end);
  const double area = glm::dot(area_vector(own), polygon.normal);
  if (polygon.by_shade == 0 || std::abs(area) < 1e-6) return;
  const Vec3 by_area = (shade_slope - polygon.normal * glm::dot(shade_slope, polygon.normal)) *
                       (polygon.by_shade / area / 2);
  for (std::size_t i = 0; i < own.size(); ++i) {
    const Vec3 chord = own[(i + 1) % own.size()] - own[(i + own.size() - 1) % own.size()];
    slopes_[polygon.begin + i] += glm::cross(chord, by_area);
  }
}

const std::vector<Vec3>& GradientFinder::find(std::span<const FacetId> facets,
                                              const Picture& wanted) {
  const View& view = wanted.view;
  draw(facets, view);
  const auto width = static_cast<std::uint32_t>(view.width);
  for (std::uint32_t row = 0; row + 1 < static_cast<std::uint32_t>(view.height); ++row) {
    for (std::uint32_t pixel = row * width; pixel + 1 < (row + 1) * width; ++pixel) {
      const std::uint32_t number = shown_[pixel];
      if (number != shown_[pixel + 1]) weigh_border(wanted, pixel, 0);
      if (number != shown_[pixel + width]) weigh_border(wanted, pixel, 1);
      const Look& look = wanted.pixels[pixel];
      // Only shades are compared, or a facet would tilt to imitate another color.
      if (number != 0 && look.covered())
        drawn_[number].by_shade += (drawn_[number].look.shade - look.shade) * look.weight;
    }
  }

  result_.assign(shape_.vertices.size(), Vec3(0));
  for (Drawn& polygon : std::span(drawn_).subspan(1)) {
    const Vec3& color = tints_.colors()[polygon.look.color];
    polygon.by_shade *= 2 * glm::dot(color, color) / Look::unit_weight;
    weigh_shade(polygon);
    for (std::uint32_t i = polygon.begin; i < polygon.end; ++i) {
      const VertexId id = shape_.facets[polygon.facet].corners[i - polygon.begin];
      result_[id] += slopes_[i] * view.axes * shape_.carrier(id, view.pose, polygon.copy).linear;
    }
  }
  return result_;
}

}  // namespace ved::ops::reduction
