#include "ops/shapes/relief/stroking.hpp"

#include <algorithm>
#include <glm/trigonometric.hpp>
#include <numbers>

#include "ops/shapes/relief/centerline.hpp"

// A stroke is what its normals sweep on their way along the centerline. The outline follows their
// tips up the left side, and back down the other. On the inside of a tight bend two normals cross,
// and the outline then passes through that crossing. Every piece between two normals thus winds the
// same way, so the nonzero rule leaves no holes where pieces overlap.
// All this is done in the style's own space, where the pen is round.

namespace ved::ops::flat {
namespace {

Vec2 left_of(const Vec2& way) { return {-way.y, way.x}; }

/// The largest singular value of the linear part.
double greatest_stretch(const Mat3& m) {
  return (glm::length(Vec2(m[0].x + m[1].y, m[0].y - m[1].x)) +
          glm::length(Vec2(m[0].x - m[1].y, m[0].y + m[1].x))) /
         2;
}

class Stroker {
 public:
  Stroker(const LineStyle& style, double tolerance)
      : style_(style),
        radius_(style.width / 2),
        tolerance_(tolerance / greatest_stretch(style.matrix)) {}

  void add(Centerline line, std::vector<Ring>& rings) {
    // Icons draw a dot as a very short line.
    if (style_.cap == LineCap::round && !line.is_closed &&
        line.length() < std::min(tolerance_, radius_ / 50))
      line = {{line.knots.front()}};
    for (const Centerline& way : {line, backward(line)}) {
      add_left_side(way);
      if (line.is_closed) rings.push_back(take_ring());
    }
    if (!line.is_closed) rings.push_back(take_ring());
  }

 private:
  struct Normal {
    Vec2 foot{0};
    Vec2 way{0};  ///< To the left. It is longer than 1 where it ends in a miter.
  };

  /// In radians. Up to this, all joins look alike, and get a single corner.
  static constexpr double slight_turn = 0.2;

  static Vec2 miter_of(const Vec2& way, const Vec2& next) {
    return left_of(way + next) / (1 + glm::dot(way, next));
  }

  static bool is_slight(const Vec2& way, const Vec2& next) {
    return std::abs(turn_between(way, next)) < slight_turn;
  }

  Ring take_ring() {
    for (Vec2& point : ring_) point = Vec2(style_.matrix * Vec3(point, 1));
    return std::exchange(ring_, {});
  }

  void add_left_side(const Centerline& line) {
    const Knot& first = line.knots.front();
    const Knot& last = line.knots.back();
    normal_.reset();
    if (!line.is_closed) sweep_to({first.point, left_of(first.leaving)});
    for (const Knot& knot : line.knots) {
      const bool is_end = &knot == &first || &knot == &last;
      if ((line.is_closed || !is_end) && is_one_corner(line, &knot - &first)) {
        sweep_to({knot.point, miter_of(knot.side_before, knot.side_after)});
        continue;
      }
      sweep_to({knot.point, left_of(knot.side_before)});
      if (line.is_closed && &knot == &last) break;
      if (!is_slight(knot.arriving, knot.leaving)) add_join(knot);
      sweep_to({knot.point, left_of(knot.side_after)});
    }
    if (!line.is_closed) add_cap(last);
  }

  /// Whether the left side can simply have a miter at a knot, whatever the join.
  bool is_one_corner(const Centerline& line, std::size_t i) const {
    const std::vector<Knot>& knots = line.knots;
    const Knot& knot = knots[i];
    const bool is_smooth = is_slight(knot.arriving, knot.leaving);
    if (is_smooth && is_slight(knot.side_before, knot.side_after)) return true;
    if (!is_smooth && (knot.arriving != knot.side_before || knot.leaving != knot.side_after))
      return false;
    // An inner one must stay well within both sides.
    const double sine = cross_2d(knot.side_before, knot.side_after);
    const double room =
        std::min(glm::distance(knot.point, knots[(i == 0 ? knots.size() - 1 : i) - 1].point),
                 glm::distance(knot.point, knots[i + 1 == knots.size() ? 1 : i + 1].point));
    return sine > 0 &&
           radius_ * sine * 4 < room * (1 + glm::dot(knot.side_before, knot.side_after));
  }

  void add_join(const Knot& knot) {
    sweep_to({knot.point, left_of(knot.arriving)});
    const Normal next{knot.point, left_of(knot.leaving)};
    if (style_.join == LineJoin::round || turn_to(next) > 0) return sweep_to(next);
    const double limit = style_.miter_limit;
    if (style_.join == LineJoin::miter &&
        (1 + glm::dot(knot.arriving, knot.leaving)) * limit * limit >= 2)
      step_to({knot.point, miter_of(knot.arriving, knot.leaving)});
    step_to(next);
  }

  void add_cap(const Knot& end) {
    const Vec2 left = left_of(end.leaving);
    if (style_.cap == LineCap::round) {
      for (const Vec2& way : {end.leaving, -left}) sweep_to({end.point, way});
    } else if (style_.cap == LineCap::square) {
      for (const Vec2& side : {left, -left}) step_to({end.point, end.leaving + side});
    }
  }

  /// Positive if the left side is the inner one. Where a line doubles back, neither is.
  double turn_to(const Normal& next) const {
    const double turn = turn_between(normal_->way, next.way);
    return turn > std::numbers::pi - 1e-9 ? -turn : turn;
  }

  void step_to(const Normal& next) {
    ring_.push_back(next.foot + next.way * radius_);
    normal_ = next;
    has_crossed_ = false;
  }

  void sweep_to(const Normal& next) {
    if (!normal_) return step_to(next);
    if (next.foot == normal_->foot && next.way == normal_->way) return;
    const double turn = turn_to(next);
    if (turn < 0) add_arc(next, -turn);
    const std::optional<Vec2> crossing = turn > 0 ? crossing_with(next) : std::nullopt;
    // Between two crossings, the way to the tip and back would enclose nothing.
    if (crossing && has_crossed_) ring_.pop_back();
    if (crossing) ring_.push_back(*crossing);
    step_to(next);
    has_crossed_ = crossing.has_value();
  }

  std::optional<Vec2> crossing_with(const Normal& next) const {
    const auto& [foot, way] = *normal_;
    const Vec2 reaches =
        Vec2(cross_2d(next.foot - foot, next.way), cross_2d(next.foot - foot, way)) /
        cross_2d(way, next.way);
    // A near miss counts, or a circle as wide as its stroke would have a pinhole.
    const auto is_within = [&](double reach) { return reach >= 0 && reach <= 1.01 * radius_; };
    if (!is_within(reaches.x) || !is_within(reaches.y)) return std::nullopt;
    return foot + way * reaches.x;
  }

  /// The corners between two tips on the outer side.
  void add_arc(const Normal& next, double turn) {
    const auto [foot, way] = *normal_;
    const double sides = std::ceil(
        turn * std::max(std::sqrt(radius_ / (8 * tolerance_)), 2 / std::numbers::pi) - 0.05);
    require_drawing_dots(sides + ring_.size());
    const Vec2 first = glm::normalize(way);
    for (int corner = 1; corner < sides; ++corner) {
      const double share = corner / sides;
      const Vec2 turned = cos_sin(-glm::degrees(turn * share));
      const double sagitta = share * (1 - share) * glm::distance(foot, next.foot) * turn / 2;
      ring_.push_back(glm::mix(foot, next.foot, share) +
                      (first * turned.x + left_of(first) * turned.y) * (radius_ + sagitta));
    }
  }

  const LineStyle& style_;
  double radius_;
  double tolerance_;
  Ring ring_;
  std::optional<Normal> normal_;  ///< The last, whose tip ends the ring so far.
  bool has_crossed_ = false;      ///< Whether that one crossed the one before it.
};

}  // namespace

std::vector<Ring> stroke_outlines(const std::vector<Contour>& contours, const LineStyle& style,
                                  double tolerance) {
  Stroker stroker(style, tolerance);
  std::vector<Ring> rings;
  for (Centerline& line : centerlines(contours, style, tolerance))
    stroker.add(std::move(line), rings);
  return rings;
}

}  // namespace ved::ops::flat
