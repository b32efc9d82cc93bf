#pragma once

#include <memory>
#include <optional>

#include "ved/ops/elements.hpp"
#include "ved/ops/narrowing.hpp"

/// Flat artwork, such as text or a logo, and the solid that is made of it. y is up.
namespace ved::ops {

/// A cubic Bezier curve. A line has its control points on its ends.
struct Curve {
  std::array<Vec2, 4> points;

  bool is_line() const { return points[0] == points[1] && points[2] == points[3]; }
};

/// Curves end to end. A line from the last to the first closes it.
using Contour = std::vector<Curve>;

class Pen {
 public:
  void move_to(const Vec2& point);
  void line_to(const Vec2& end) { cubic_to(at_, end, end); }
  void quadratic_to(const Vec2& control, const Vec2& end);
  void cubic_to(const Vec2& first_control, const Vec2& second_control, const Vec2& end);
  void close() { move_to(start_); }

  const Vec2& position() const { return at_; }
  std::size_t curve_count() const { return curve_count_; }

  /// What was drawn, under a matrix for the points (x, y, 1).
  std::vector<Contour> contours(const Mat3& matrix = Mat3(1)) const;

 private:
  std::vector<Contour> contours_;
  std::size_t curve_count_ = 0;
  Vec2 start_{0};
  Vec2 at_{0};
  bool is_down_ = false;
};

enum class FillRule { nonzero, even_odd };

struct Figure;

/// Lets through only what one of its figures covers.
using Stencil = std::shared_ptr<const std::vector<Figure>>;

struct Figure {
  std::vector<Contour> contours;
  FillRule rule = FillRule::nonzero;
  ColorIndex color = 0;
  std::vector<Stencil> stencils;  ///< It shows only through all of them.
};

struct Drawing {
  std::vector<Figure> figures;  ///< Later ones cover earlier ones.
  /// What counts as its height, if not that of all that is filled: a capital letter's, say.
  std::optional<double> nominal_height;
};

struct Relief {
  double height = 400;
  double depth = 100;  ///< 0 is flat.
  double bevel = 0;    ///< Cut from the front and back rims, at 45 degrees.
  int detail = 3;      ///< The sides for a quarter of a circle that is `height` across.
};

inline constexpr std::size_t max_drawing_curves = 100'000;
inline constexpr std::size_t max_drawing_dots = 100'000;
inline constexpr std::size_t max_drawing_crossings = 50'000;

/// Throws an Error past `max_drawing_curves`.
void require_drawing_curves(std::size_t count);

/// A closed solid of what the drawing fills. It is centered on the origin, and faces +z.
Mesh make_relief(const Drawing& drawing, const Relief& how, Progress* progress = nullptr,
                 Narrowing* narrowing = nullptr);

}  // namespace ved::ops
