#include "ops/edit/offset_limit.hpp"

#include "ved/base/error.hpp"
#include "ved/geometry/box_tree.hpp"

namespace ved::ops {
namespace {

/// A point that is at `start` at time 0, and has gone `way` at time 1.
struct Moving {
  Vec3 start;
  Vec3 way;

  Vec3 at(double time) const { return start + way * time; }
  Moving operator-(const Moving& other) const { return {start - other.start, way - other.way}; }
};

/// When a corner first lies on a side, both measured from the side's first end. The area that they
/// span is a quadratic in time, and is zero then.
double time_of_meeting(const Moving& corner, const Moving& side, const Vec3& normal) {
  constexpr double noise = 1e-9;
  const auto spanned = [&](const Vec3& u, const Vec3& v) {
    return glm::dot(glm::cross(u, v), normal);
  };
  const double a = spanned(side.way, corner.way);
  const double b = spanned(side.start, corner.way) + spanned(side.way, corner.start);
  const double c = spanned(side.start, corner.start);
  double first = std::numeric_limits<double>::infinity();
  const double scale =
      glm::length(side.at(0.5)) * (glm::length(corner.start) + glm::length(corner.way));
  if (b * b < 4 * a * c || std::abs(a) + std::abs(b) <= noise * noise * scale) return first;
  const double q = -(b + std::copysign(std::sqrt(b * b - 4 * a * c), b)) / 2;
  for (const double time : {q / a, c / q}) {
    if (!(time > noise && time < first)) continue;
    const Vec3 line = side.at(time);
    const double share = glm::dot(corner.at(time), line) / glm::dot(line, line);
    // Two that run along one line span no area at any time, and never cross.
    const bool passes = std::abs(2 * a * time + b) * time > noise * glm::dot(line, line);
    if (passes && share >= -noise && share <= 1 + noise) first = time;
  }
  return first;
}

}  // namespace

void OffsetLimit::add_side(const Vec3& before, const Vec3& after) {
  const double shrinkage = glm::dot(before - after, before);
  if (shrinkage > 0) limit_ = std::min(limit_, amount_ * glm::dot(before, before) / shrinkage);
}

void OffsetLimit::add_face(PolygonId face, const Outline& before, const Outline& after) {
  const Vec3 normal = unit_normal(before);
  if (is_convex(before) && is_convex(after) && glm::dot(normal, area_vector(after)) > 0) return;
  const double end = std::min(1.0, limit_ / amount_);
  const auto corner = [&](std::size_t i) { return Moving{before[i], after[i] - before[i]}; };
  // Boxes are as seen along the normal, since a warped face folds over itself as a flat one does.
  const int unseen = index_of(dominant_axis(normal));
  const auto path_of = [&](std::size_t i) {
    Bounds box;
    for (Vec3 point : {corner(i).start, corner(i).at(end * (1 + 1e-6))}) {
      point -= normal * glm::dot(point - before[0], normal);
      point[unseen] = 0;
      box.add(point);
    }
    return box;
  };
  std::vector<Bounds> swept;
  for (std::size_t i = 0; i < before.size(); ++i)
    swept.emplace_back(path_of(i)).add(path_of(before.next(i)));
  const BoxTree sides(swept);
  for (std::size_t i = 0; i < before.size(); ++i) {
    sides.near(path_of(i), [&](std::size_t from) {
      const std::size_t to = before.next(from);
      if (from == i || to == i) return;
      const double amount =
          amount_ * time_of_meeting(corner(i) - corner(from), corner(to) - corner(from), normal);
      if (amount >= limit_ * (1 - 1e-6)) return;
      limit_ = amount;
      narrow_face_ = face;
    });
  }
}

void OffsetLimit::require_met() const {
  if (amount_ < limit_ * (1 - 1e-9)) return;
  const std::string cause =
      narrow_face_.valid()
          ? fmt::format("the narrowest part of polygon {} closes", narrow_face_.value)
          : "an edge shrinks to nothing";
  throw BeyondLimit(
      fmt::format("the amount must be less than {:.6g} here, where {}", limit_, cause), limit_);
}

}  // namespace ved::ops
