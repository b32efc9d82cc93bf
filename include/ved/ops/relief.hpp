#pragma once

#include <memory>
#include <optional>

#include "ved/model/palette.hpp"
#include "ved/ops/elements.hpp"
#include "ved/ops/narrowing.hpp"

/// Flat artwork, such as text or a logo, and the solid that is made of it. y is up.
namespace ved::ops {

/// A cubic Bezier curve. A line has its control points on its ends.
struct Curve {
  std::array<Vec2, 4> points;

  bool is_line() const { return points[0] == points[1] && points[2] == points[3]; }
};

struct Contour {
  std::vector<Curve> curves;  ///< End to end.
  bool is_closed = false;  ///< An open one has caps if it is stroked, and is filled all the same.
};

class Pen {
 public:
  void move_to(const Vec2& point);
  void line_to(const Vec2& end) { cubic_to(at_, end, end); }
  void quadratic_to(const Vec2& control, const Vec2& end);
  void cubic_to(const Vec2& first_control, const Vec2& second_control, const Vec2& end);
  void close();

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

enum class LineCap { butt, round, square };
enum class LineJoin { miter, round, bevel };

/// How contours are stroked, in the terms of PostScript and SVG.
struct LineStyle {
  double width = 1;
  LineCap cap = LineCap::butt;
  LineJoin join = LineJoin::miter;
  double miter_limit = 4;
  std::vector<double> dashes;  ///< Pairs of a dash and a gap. None gives a solid line.
  double dash_offset = 0;
  std::optional<double> path_length;  ///< What dashes take the length of all the contours to be.
  Mat3 matrix{1};  ///< From the space of these lengths to the drawing's. It must have an inverse.
};

struct Figure;

/// Lets through only what one of its figures covers.
using Stencil = std::shared_ptr<const std::vector<Figure>>;

/// Lets through as much as its figures are opaque, or as much as they are opaque and light.
struct Mask {
  enum class Kind { luminance, alpha };

  std::vector<Figure> figures;
  Kind kind = Kind::luminance;
};

/// A shape, or a group of figures.
struct Figure {
  std::vector<Contour> contours;
  FillRule rule = FillRule::nonzero;
  std::optional<LineStyle> stroke;  ///< With this, the contours are stroked instead of filled.
  Rgb color;
  std::vector<Stencil> stencils;  ///< The contours show only through all of them.

  std::vector<Figure> parts;  ///< They cover each other before the opacity and the mask apply.
  double opacity = 1;
  std::optional<Mask> mask;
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
inline constexpr std::size_t max_drawing_crossings = 100'000;
inline constexpr std::size_t max_stroke_dashes = 25'000;

/// Throws an Error past `max_drawing_curves`.
void require_drawing_curves(std::size_t count);

/// Close to those of the curves themselves, in z = 0.
Bounds contour_bounds(const std::vector<Contour>& contours);

/// A closed solid of what the drawing fills. It is centered on the origin, and faces +z. `palette`
/// gets the colors that its polygons refer to, which are those of the drawing on white paper.
Mesh make_relief(const Drawing& drawing, const Relief& how, Progress* progress = nullptr,
                 Palette* palette = nullptr, Narrowing* narrowing = nullptr);

}  // namespace ved::ops
