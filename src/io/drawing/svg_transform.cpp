#include "io/drawing/svg_transform.hpp"

#include <numbers>
#include <vector>

#include "io/drawing/svg_scanner.hpp"
#include "ved/base/text.hpp"

namespace ved::io::svg {
namespace {

double slope_at(double degrees) { return cos_sin(degrees).y / cos_sin(degrees).x; }

Mat3 skewing(const Vec2& degrees) {
  return {1, slope_at(degrees.y), 0, slope_at(degrees.x), 1, 0, 0, 0, 1};
}

std::optional<Mat3> named_transform(const std::string& name, const std::vector<double>& values) {
  const auto is = [&](std::string_view wanted, std::size_t count) {
    return name == wanted && values.size() == count;
  };
  if (is("matrix", 6))
    return Mat3(values[0], values[1], 0, values[2], values[3], 0, values[4], values[5], 1);
  if (is("translate", 1) || is("translatex", 1)) return translation({values[0], 0});
  if (is("translatey", 1)) return translation({0, values[0]});
  if (is("translate", 2)) return translation({values[0], values[1]});
  if (is("scale", 1) || is("scale", 2)) return stretching({values.front(), values.back()});
  if (is("scalex", 1)) return stretching({values[0], 1});
  if (is("scaley", 1)) return stretching({1, values[0]});
  if (is("rotate", 1)) return turning(values[0]);
  if (is("rotate", 3)) {
    const Vec2 pivot(values[1], values[2]);
    return translation(pivot) * turning(values[0]) * translation(-pivot);
  }
  if (is("skewx", 1) || is("skew", 1)) return skewing({values[0], 0});
  if (is("skewy", 1)) return skewing({0, values[0]});
  if (is("skew", 2)) return skewing({values[0], values[1]});
  return std::nullopt;
}

/// In degrees or pixels.
std::optional<double> size_of_unit(const std::string& unit) {
  if (unit == "deg") return 1;
  if (unit == "grad") return 0.9;
  if (unit == "rad") return 180 / std::numbers::pi;
  if (unit == "turn") return 360;
  return pixels_in(unit);
}

std::optional<double> origin_along(std::string_view word, std::string_view low,
                                   std::string_view high, double size) {
  if (word == low) return 0;
  if (word == "center") return size / 2;
  if (word == high) return size;
  return parse_length(word, size);
}

}  // namespace

Mat3 translation(const Vec2& offset) { return {1, 0, 0, 0, 1, 0, offset.x, offset.y, 1}; }
Mat3 stretching(const Vec2& factors) { return {factors.x, 0, 0, 0, factors.y, 0, 0, 0, 1}; }
Mat3 turning(double degrees) { return rotation_xyz({0, 0, degrees}); }

std::optional<Mat3> parse_transform(std::string_view text, const Vec2& box) {
  Mat3 matrix(1);
  Scanner scanner(text);
  if (scanner.take("none")) return matrix;
  while (!scanner.at_end()) {
    const std::string name = lower_case(scanner.word());
    if (!scanner.take("(")) return std::nullopt;
    std::vector<double> values;
    while (const std::optional<double> value = scanner.number()) {
      const bool is_down = name == "translatey" || !values.empty();
      const double whole = name.starts_with("translate") ? box[is_down ? 1 : 0] : 1;
      const std::optional<double> unit =
          scanner.take("%") ? whole / 100 : size_of_unit(lower_case(scanner.unit()));
      if (!unit) return std::nullopt;
      values.push_back(*value * *unit);
      scanner.take(",");
    }
    const std::optional<Mat3> step = named_transform(name, values);
    if (!step || !scanner.take(")")) return std::nullopt;
    matrix *= *step;
    scanner.take(",");
  }
  return matrix;
}

std::optional<Vec2> parse_origin(std::string_view text, const Vec2& box) {
  const std::string lower = lower_case(text);
  std::vector<std::string_view> words = list_items(lower);
  if (words.empty() || words.size() > 3) return std::nullopt;
  words.emplace_back("center");
  if (words[0] == "top" || words[0] == "bottom" || words[1] == "left" || words[1] == "right")
    std::swap(words[0], words[1]);
  const std::optional<double> x = origin_along(words[0], "left", "right", box.x);
  const std::optional<double> y = origin_along(words[1], "top", "bottom", box.y);
  if (!x || !y) return std::nullopt;
  return Vec2(*x, *y);
}

}  // namespace ved::io::svg
