#include "ved/base/error.hpp"
#include "ved/base/text.hpp"
#include "ved/ops/relief.hpp"

namespace ved::ops {

void require_drawing_curves(std::size_t count) {
  if (count > max_drawing_curves)
    fail("a drawing can have at most {} lines and curves", with_commas(max_drawing_curves));
}

void Pen::move_to(const Vec2& point) {
  start_ = at_ = point;
  is_down_ = false;
}

void Pen::close() {
  // A contour that is only a point still has caps.
  if (!is_down_ || at_ != start_) line_to(start_);
  contours_.back().is_closed = true;
  is_down_ = false;
}

void Pen::quadratic_to(const Vec2& control, const Vec2& end) {
  cubic_to(at_ + (control - at_) * (2.0 / 3), end + (control - end) * (2.0 / 3), end);
}

void Pen::cubic_to(const Vec2& first_control, const Vec2& second_control, const Vec2& end) {
  require_drawing_curves(++curve_count_);
  if (!std::exchange(is_down_, true)) contours_.emplace_back();
  contours_.back().curves.push_back({{at_, first_control, second_control, end}});
  at_ = end;
}

std::vector<Contour> Pen::contours(const Mat3& matrix) const {
  std::vector<Contour> placed = contours_;
  for (Contour& contour : placed) {
    for (Curve& curve : contour.curves) {
      for (Vec2& point : curve.points) {
        const Vec3 moved = matrix * Vec3(point, 1);
        if (!within_limits(moved))
          fail("a point is more than {:g} from the origin", max_coordinate);
        point = Vec2(moved);
      }
    }
  }
  return placed;
}

}  // namespace ved::ops
