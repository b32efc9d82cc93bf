#include "ops/shapes/relief/flattening.hpp"

#include <numbers>

#include "ved/base/error.hpp"
#include "ved/base/text.hpp"

// A chord of length s strays k s^2 / 8 from an arc of curvature k. A curve therefore needs the
// integral of sqrt(k / (8 tolerance)) ds sides, and each should get an equal share of it.
// Curves that join smoothly are measured as one run, so the count does not depend on how a font
// has cut them up. A run ends where it is level or upright, which keeps a letter's full size.

namespace ved::ops {
namespace flat {
namespace {

constexpr int steps_in_curve = 16;

bool run_goes_on(const Curve& curve, const Curve& next) {
  constexpr double slight = 0.02;
  if (curve.is_line() || next.is_line()) return false;
  const Vec2 way = velocity_on(curve, 1);
  return std::abs(turn_between(way, velocity_on(next, 0))) < 5 * slight &&
         std::min(std::abs(way.x), std::abs(way.y)) > slight * glm::length(way);
}

/// Adds the corners of a run, but for its last. `first` is the number of its first curve.
void flatten_run(std::span<const Curve> run, std::size_t first, double tolerance,
                 std::vector<ContourPlace>& places) {
  places.push_back({first, 0});
  if (run.front().is_line()) return;
  std::vector<double> needs{0};  // Up to the end of each step.
  double all_turns = 0;
  for (const Curve& curve : run) {
    for (int step = 0; step < steps_in_curve; ++step) {
      const double from = static_cast<double>(step) / steps_in_curve;
      const double to = from + 1.0 / steps_in_curve;
      const double turn = std::abs(turn_between(velocity_on(curve, from), velocity_on(curve, to)));
      const double length = glm::distance(point_on(curve, from), point_on(curve, to));
      needs.push_back(needs.back() + std::sqrt(turn * length / (8 * tolerance)));
      all_turns += turn;
    }
  }
  if (needs.back() == 0) return;
  // However small a circle is, it keeps four corners.
  const double sides = std::ceil(std::max(needs.back(), all_turns * 2 / std::numbers::pi) - 0.05);
  require_drawing_dots(sides + places.size());
  for (int corner = 1; corner < sides; ++corner) {
    const double need = needs.back() * corner / sides;
    const std::size_t step = std::ranges::upper_bound(needs, need) - needs.begin() - 1;
    const double within = (need - needs[step]) / (needs[step + 1] - needs[step]);
    places.push_back(
        {first + step / steps_in_curve, (step % steps_in_curve + within) / steps_in_curve});
  }
}

}  // namespace

Vec2 point_on(const Curve& curve, double t) {
  const auto& [a, b, c, d] = curve.points;
  const double s = 1 - t;
  return a * (s * s * s) + b * (3 * s * s * t) + c * (3 * s * t * t) + d * (t * t * t);
}

Vec2 velocity_on(const Curve& curve, double t) {
  const auto& [a, b, c, d] = curve.points;
  // A control point on its end leaves no direction there.
  t = std::clamp(t, 1e-6, 1 - 1e-6);
  const double s = 1 - t;
  return ((b - a) * (s * s) + (c - b) * (2 * s * t) + (d - c) * (t * t)) * 3.0;
}

std::vector<ContourPlace> corner_places(const Contour& contour, double tolerance) {
  const std::span curves(contour.curves);
  std::vector<ContourPlace> places;
  for (std::size_t first = 0, end = 0; first < curves.size(); first = end) {
    for (++end; end < curves.size() && run_goes_on(curves[end - 1], curves[end]);) ++end;
    flatten_run(curves.subspan(first, end - first), first, tolerance, places);
  }
  return places;
}

Ring flattened(const Contour& contour, double tolerance) {
  Ring ring;
  for (const auto& [curve, t] : corner_places(contour, tolerance))
    ring.push_back(point_on(contour.curves[curve], t));
  if (const Vec2& end = contour.curves.back().points[3]; end != ring.front()) ring.push_back(end);
  return ring;
}

void require_drawing_dots(double count) {
  if (count > max_drawing_dots)
    fail("the outlines need more than {} dots; try a lower detail", with_commas(max_drawing_dots));
}

}  // namespace flat

Bounds contour_bounds(const std::vector<Contour>& contours) {
  Bounds box;
  for (const Contour& contour : contours) {
    for (const Curve& curve : contour.curves) {
      for (int step = 0; step <= flat::steps_in_curve; ++step)
        box.add(Vec3(flat::point_on(curve, static_cast<double>(step) / flat::steps_in_curve), 0));
    }
  }
  return box;
}

}  // namespace ved::ops
