#include "ops/shapes/relief/centerline.hpp"

#include <algorithm>
#include <glm/matrix.hpp>
#include <numeric>

#include "ved/base/error.hpp"
#include "ved/base/text.hpp"

namespace ved::ops::flat {
namespace {

Vec2 way_of(const Vec2& vector, const Vec2& otherwise) {
  return std::isnormal(glm::length(vector)) ? glm::normalize(vector) : otherwise;
}

/// By Simpson's rule.
double length_on(const Curve& curve, double from, double to) {
  if (curve.is_line()) return (to - from) * glm::distance(curve.points[0], curve.points[3]);
  constexpr int steps = 16;
  double sum = 0;
  for (int i = 0; i <= steps; ++i) {
    const int weight = i % steps == 0 ? 1 : 2 + i % 2 * 2;
    sum += weight * glm::length(velocity_on(curve, from + (to - from) * i / steps));
  }
  return sum * (to - from) / steps / 3;
}

double length_between(const std::vector<Curve>& curves, ContourPlace from, ContourPlace to) {
  double length = 0;
  for (; from.curve < to.curve; from = {from.curve + 1, 0})
    length += length_on(curves[from.curve], from.t, 1);
  return length + length_on(curves[to.curve], from.t, to.t);
}

/// A stroke that followed a tangent far from its side would taper along all of that side.
void choose_side_directions(Knot& from, Knot& to) {
  constexpr double least_cosine = 0.9;
  const Vec2 chord = glm::normalize(to.point - from.point);
  from.leaving = way_of(from.leaving, chord);
  to.arriving = way_of(to.arriving, chord);
  from.side_after = glm::dot(from.leaving, chord) < least_cosine ? chord : from.leaving;
  to.side_before = glm::dot(to.arriving, chord) < least_cosine ? chord : to.arriving;
}

Knot straight_knot(const Vec2& point, double distance, const Vec2& way) {
  return {point, distance, way, way, way, way};
}

Centerline centerline_of(const Contour& contour, const LineStyle& style, double tolerance) {
  const Mat3 inverse = glm::inverse(style.matrix);
  std::vector<Curve> curves = contour.curves;
  for (Curve& curve : curves) {
    for (Vec2& point : curve.points) point = Vec2(inverse * Vec3(point, 1));
  }
  std::vector<ContourPlace> places = corner_places(contour, tolerance);
  places.push_back({curves.size() - 1, 1});

  // Rounding leaves tiny sides that point anywhere, above all where a path closes.
  const double least_side = 1e-3 * style.width;
  std::vector<Knot> knots;
  ContourPlace before;
  double distance = 0;
  for (const ContourPlace& place : places) {
    distance += length_between(curves, std::exchange(before, place), place);
    const Curve& curve = curves[place.curve];
    const Vec2 point = point_on(curve, place.t);
    const Vec2 leaving = velocity_on(curve, place.t);
    if (knots.empty() || glm::distance(point, knots.back().point) > least_side) {
      const bool is_joint = place.t == 0 && place.curve > 0;
      knots.push_back(
          {point, distance, is_joint ? velocity_on(curves[place.curve - 1], 1) : leaving});
    }
    knots.back().leaving = leaving;
  }
  if (knots.size() == 1)
    return {{straight_knot(knots[0].point, 0, way_of(knots[0].leaving, {1, 0}))}};

  for (std::size_t i = 1; i < knots.size(); ++i) choose_side_directions(knots[i - 1], knots[i]);
  Knot& first = knots.front();
  Knot& last = knots.back();
  first.arriving = contour.is_closed ? last.arriving : first.leaving;
  first.side_before = contour.is_closed ? last.side_before : first.leaving;
  last.leaving = contour.is_closed ? first.leaving : last.arriving;
  last.side_after = contour.is_closed ? first.side_after : last.arriving;
  return {std::move(knots), contour.is_closed};
}

class Dasher {
 public:
  /// `scale` is that of the style's dashes.
  Dasher(const LineStyle& style, double scale) : pattern_(style.dashes) {
    for (double& length : pattern_) length *= scale;
    const double period = std::accumulate(pattern_.begin(), pattern_.end(), 0.0);
    start_ = -std::fmod(style.dash_offset * scale, period);
    if (start_ > 0) start_ -= period;
    for (; first_ + 2 < pattern_.size() && start_ + pair_length(first_) < 0; first_ += 2)
      start_ += pair_length(first_);
  }

  void add_dashes(const Centerline& line, std::vector<Centerline>& dashes) {
    if (line.knots.size() == 1) return dashes.push_back(line);
    const double end = line.length();
    const double slack = 1e-9 * end;
    const std::size_t first = dashes.size();
    double from = start_;
    for (std::size_t i = first_; from <= end + slack;
         from += pair_length(i), i = (i + 2) % pattern_.size()) {
      if (++count_ > max_stroke_dashes)
        fail("a stroke has more than {}", counted(max_stroke_dashes, "dash", "dashes"));
      const double to = from + pattern_[i];
      if (pattern_[i] > 0 ? to <= slack || from >= end - slack : from < -slack) continue;
      if (from <= slack && to >= end - slack) return dashes.push_back(line);
      dashes.push_back(part_of(line, std::clamp(from, 0.0, end), std::clamp(to, 0.0, end), slack));
    }
    // A dash runs on past the place where a closed line happens to start.
    if (!line.is_closed || dashes.size() < first + 2) return;
    std::vector<Knot>& head = dashes[first].knots;
    std::vector<Knot>& tail = dashes.back().knots;
    if (head.front().distance > slack || tail.back().distance < end - slack) return;
    if (head.size() == 1 || tail.size() == 1) return;
    tail.back() = line.knots.back();
    for (Knot& knot : head) knot.distance += end;
    tail.insert(tail.end(), head.begin() + 1, head.end());
    dashes.erase(dashes.begin() + first);
  }

 private:
  double pair_length(std::size_t i) const { return pattern_[i] + pattern_[i + 1]; }

  /// An end within `slack` of a corner stops short of it.
  static Centerline part_of(const Centerline& line, double from, double to, double slack) {
    const auto end_of_side = [&](double distance) {
      return std::ranges::upper_bound(line.knots.begin() + 1, line.knots.end() - 1, distance, {},
                                      &Knot::distance);
    };
    const auto knot_before = [](auto next, double distance) {
      const Knot& last = next[-1];
      const double share = (distance - last.distance) / (next->distance - last.distance);
      return straight_knot(last.point + (next->point - last.point) * share, distance,
                           glm::normalize(glm::mix(last.side_after, next->side_before, share)));
    };
    const auto first = end_of_side(from + slack);
    Centerline part{{knot_before(first, from)}};
    if (to - from <= 2 * slack) return part;
    const auto last = end_of_side(to - slack);
    part.knots.insert(part.knots.end(), first, last);
    part.knots.push_back(knot_before(last, to));
    return part;
  }

  std::vector<double> pattern_;
  std::size_t first_ = 0;  ///< The dash that a line begins with.
  double start_ = 0;       ///< Where that dash begins, which is not after the line does.
  std::size_t count_ = 0;
};

}  // namespace

std::vector<Centerline> centerlines(const std::vector<Contour>& contours, const LineStyle& style,
                                    double tolerance) {
  std::vector<Centerline> lines;
  double length = 0;
  for (const Contour& contour : contours)
    length += lines.emplace_back(centerline_of(contour, style, tolerance)).length();
  if (style.dashes.empty() || length == 0) return lines;
  Dasher dasher(style, length / style.path_length.value_or(length));
  std::vector<Centerline> dashes;
  for (const Centerline& line : lines) dasher.add_dashes(line, dashes);
  return dashes;
}

Centerline backward(Centerline line) {
  std::ranges::reverse(line.knots);
  for (Knot& knot : line.knots)
    knot = {knot.point,     -knot.distance,   -knot.leaving,
            -knot.arriving, -knot.side_after, -knot.side_before};
  return line;
}

}  // namespace ved::ops::flat
