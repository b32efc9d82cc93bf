#include "io/drawing/svg_shapes.hpp"

#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include "io/drawing/svg_scanner.hpp"
#include "io/drawing/svg_transform.hpp"
#include "ved/base/portable_math.hpp"

namespace ved::io::svg {
namespace {

/// Part of the unit circle under `matrix`, from where the pen is to `end`. It is cut at each eighth
/// of a turn, so that an ellipse has dots where it is widest.
void draw_arc(const Mat3& matrix, double from, double degrees, const Vec2& end, ops::Pen& pen) {
  constexpr double piece = 45;
  const double way = degrees < 0 ? -1 : 1;
  const double last = from + degrees;
  const auto place = [&](double angle, double along) {
    const Vec2 point = cos_sin(angle);
    return Vec2(matrix * Vec3(point + Vec2(-point.y, point.x) * along, 1));
  };
  for (bool done = false; !done;) {
    double to = way * piece * (std::floor(way * from / piece + 0.1) + 1);
    done = !(way * (last - to) > 0.1 * piece);
    if (done) to = last;
    const double handle = portable::tan(glm::radians(to - from) / 4) * 4 / 3;
    pen.cubic_to(place(from, handle), place(to, -handle), done ? end : place(to, 0));
    from = to;
  }
}

/// The ellipse is squeezed into a unit circle, whose center is then found beside the chord.
void draw_arc_to(const Vec2& end, Vec2 radii, double tilt, bool is_large, bool turns_positive,
                 ops::Pen& pen) {
  const Vec2 start = pen.position();
  if (start == end) return;
  Vec2 half = Vec2(turning(-tilt) * Vec3(end - start, 0)) / radii / 2.0;
  const double reach = glm::length(half);
  if (!std::isnormal(reach)) return pen.line_to(end);
  if (reach > 1) {
    radii *= reach;
    half /= reach;
  }
  const double short_way = portable::asin(std::min(reach, 1.0));
  const double side = is_large == turns_positive ? -1 : 1;
  const Vec2 center = glm::normalize(Vec2(-half.y, half.x)) * (side * portable::cos(short_way));
  const Vec2 first = -half - center;
  const double degrees = is_large ? 360 - 2 * glm::degrees(short_way) : 2 * glm::degrees(short_way);
  draw_arc(
      translation((start + end) / 2.0) * turning(tilt) * stretching(radii) * translation(center),
      glm::degrees(portable::atan2(first.y, first.x)), turns_positive ? degrees : -degrees, end,
      pen);
}

class PathReader {
 public:
  PathReader(std::string_view data, ops::Pen& pen) : scanner_(data), pen_(pen) {}

  bool draw() {
    for (char command = 0; !scanner_.at_end();) {
      const std::optional<char> letter = scanner_.letter();
      if (command == 0 && letter != 'M' && letter != 'm') return false;
      if (!letter && kind_ == 'z') return false;
      // More numbers repeat the command, but those after a move are lines.
      if (!letter && kind_ == 'm') command = command == 'M' ? 'L' : 'l';
      command = letter.value_or(command);
      if (!draw_command(command)) return false;
    }
    return true;
  }

 private:
  bool read_arguments(char kind) {
    constexpr std::string_view kinds = "mlhvcsqtaz";
    constexpr std::array<std::size_t, 10> counts{2, 2, 1, 1, 6, 4, 4, 2, 7, 0};
    const std::size_t place = kinds.find(kind);
    if (place == std::string_view::npos) return false;
    for (std::size_t i = 0; i < counts[place]; ++i) {
      const auto value = kind == 'a' && (i == 3 || i == 4) ? scanner_.flag() : scanner_.number();
      if (!value) return false;
      values_[i] = *value;
    }
    return true;
  }

  bool draw_command(char command) {
    const bool is_relative = command >= 'a';
    const char kind = is_relative ? command : static_cast<char>(command - 'A' + 'a');
    if (!read_arguments(kind)) return false;
    const Vec2 at = pen_.position();
    const Vec2 origin = is_relative ? at : Vec2(0);
    const auto point = [&](std::size_t i) { return origin + Vec2(values_[i], values_[i + 1]); };
    const auto reflection_after = [&](char one, char other) {
      return kind_ == one || kind_ == other ? 2.0 * at - control_ : at;
    };
    if (kind == 'm') {
      pen_.move_to(point(0));
    } else if (kind == 'l') {
      pen_.line_to(point(0));
    } else if (kind == 'h') {
      pen_.line_to({origin.x + values_[0], at.y});
    } else if (kind == 'v') {
      pen_.line_to({at.x, origin.y + values_[0]});
    } else if (kind == 'c') {
      control_ = point(2);
      pen_.cubic_to(point(0), control_, point(4));
    } else if (kind == 's') {
      pen_.cubic_to(reflection_after('c', 's'), point(0), point(2));
      control_ = point(0);
    } else if (kind == 'q' || kind == 't') {
      control_ = kind == 'q' ? point(0) : reflection_after('q', 't');
      pen_.quadratic_to(control_, point(kind == 'q' ? 2 : 0));
    } else if (kind == 'a') {
      draw_arc_to(point(5), glm::abs(Vec2(values_[0], values_[1])), values_[2], values_[3] != 0,
                  values_[4] != 0, pen_);
    } else {
      pen_.close();
    }
    kind_ = kind;
    return true;
  }

  Scanner scanner_;
  ops::Pen& pen_;
  std::array<double, 7> values_{};
  char kind_ = 0;    ///< The last command, in lower case.
  Vec2 control_{0};  ///< The last control point.
};

bool draw_points(std::string_view points, ops::Pen& pen) {
  Scanner scanner(points);
  for (bool first = true; !scanner.at_end(); first = false) {
    const std::optional<double> x = scanner.number();
    const std::optional<double> y = scanner.number();
    if (!x || !y) return false;
    if (first) {
      pen.move_to({*x, *y});
    } else {
      pen.line_to({*x, *y});
    }
  }
  return true;
}

/// One radius stands in for the other.
Vec2 radii_of(const Lengths& lengths) {
  const std::optional<double> x = lengths.across("rx");
  const std::optional<double> y = lengths.down("ry");
  return {x.value_or(y.value_or(0)), y.value_or(x.value_or(0))};
}

void draw_ellipse(const Vec2& center, const Vec2& radii, ops::Pen& pen) {
  if (radii.x <= 0 || radii.y <= 0) return;
  pen.move_to(center + Vec2(radii.x, 0));
  draw_arc(translation(center) * stretching(radii), 0, 360, Vec2(pen.position()), pen);
  pen.close();
}

}  // namespace

std::optional<double> Lengths::across(const char* name) const {
  return parse_length(element.attribute(name).value(), viewport.x);
}

std::optional<double> Lengths::down(const char* name) const {
  return parse_length(element.attribute(name).value(), viewport.y);
}

Vec2 Lengths::point(const char* x, const char* y, const Vec2& otherwise) const {
  return {across(x).value_or(otherwise.x), down(y).value_or(otherwise.y)};
}

bool is_shape(std::string_view tag) {
  return tag == "path" || tag == "rect" || tag == "circle" || tag == "ellipse" ||
         tag == "polygon" || tag == "polyline" || tag == "line";
}

void draw_rectangle(const Vec2& corner, const Vec2& size, const Vec2& radii, ops::Pen& pen) {
  if (size.x <= 0 || size.y <= 0) return;
  const Vec2 round = radii.x > 0 && radii.y > 0 ? glm::min(radii, size / 2.0) : Vec2(0);
  const Vec2 low = corner + round;
  const Vec2 high = corner + size - round;
  // Dashes start where the top side does.
  double angle = -90;
  pen.move_to(low - Vec2(0, round.y));
  for (const Vec2& center : {Vec2(high.x, low.y), high, Vec2(low.x, high.y), low}) {
    pen.line_to(center + cos_sin(angle) * round);
    if (round.x > 0) {
      draw_arc(translation(center) * stretching(round), angle, 90,
               center + cos_sin(angle + 90) * round, pen);
    }
    angle += 90;
  }
  pen.close();
}

bool draw_shape(std::string_view tag, const Lengths& lengths, ops::Pen& pen) {
  const pugi::xml_node element = lengths.element;
  if (tag == "path") return PathReader(element.attribute("d").value(), pen).draw();
  if (tag == "polygon" || tag == "polyline") {
    const bool is_whole = draw_points(element.attribute("points").value(), pen);
    if (tag == "polygon" && pen.curve_count() > 0) pen.close();
    return is_whole;
  }
  if (tag == "line") {
    pen.move_to(lengths.point("x1", "y1"));
    pen.line_to(lengths.point("x2", "y2"));
  } else if (tag == "rect") {
    draw_rectangle(lengths.point("x", "y"), lengths.point("width", "height"), radii_of(lengths),
                   pen);
  } else if (tag == "ellipse") {
    draw_ellipse(lengths.point("cx", "cy"), radii_of(lengths), pen);
  } else if (tag == "circle") {
    const double radius =
        parse_length(element.attribute("r").value(), mean_side(lengths.viewport)).value_or(0);
    draw_ellipse(lengths.point("cx", "cy"), Vec2(radius), pen);
  }
  return true;
}

}  // namespace ved::io::svg
