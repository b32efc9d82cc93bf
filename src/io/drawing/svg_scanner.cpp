#include "io/drawing/svg_scanner.hpp"

#include <algorithm>
#include <charconv>
#include <utility>
#include <vector>

#include "ved/model/text.hpp"

namespace ved::io::svg {
namespace {

bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

std::optional<Mat3> named_transform(const std::string& name, const std::vector<double>& values) {
  const auto is = [&](std::string_view wanted, std::size_t count) {
    return name == wanted && values.size() == count;
  };
  const auto slope = [&] { return cos_sin(values[0]).y / cos_sin(values[0]).x; };
  if (is("matrix", 6))
    return Mat3(values[0], values[1], 0, values[2], values[3], 0, values[4], values[5], 1);
  if (is("translate", 1)) return translation({values[0], 0});
  if (is("translate", 2)) return translation({values[0], values[1]});
  if (is("scale", 1) || is("scale", 2)) return stretching({values.front(), values.back()});
  if (is("rotate", 1)) return turning(values[0]);
  if (is("rotate", 3)) {
    const Vec2 pivot(values[1], values[2]);
    return translation(pivot) * turning(values[0]) * translation(-pivot);
  }
  if (is("skewx", 1)) return Mat3(1, 0, 0, slope(), 1, 0, 0, 0, 1);
  if (is("skewy", 1)) return Mat3(1, slope(), 0, 0, 1, 0, 0, 0, 1);
  return std::nullopt;
}

}  // namespace

bool Scanner::at_end() {
  rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n\f"), rest_.size()));
  return rest_.empty();
}

bool Scanner::take(std::string_view sign) {
  if (at_end() || !rest_.starts_with(sign)) return false;
  rest_.remove_prefix(sign.size());
  return true;
}

std::optional<char> Scanner::letter() {
  if (at_end() || !is_letter(rest_[0])) return std::nullopt;
  return std::exchange(rest_, rest_.substr(1))[0];
}

std::string_view Scanner::unit() {
  const std::size_t count = std::ranges::find_if_not(rest_, is_letter) - rest_.begin();
  return std::exchange(rest_, rest_.substr(count)).substr(0, count);
}

std::string_view Scanner::word() { return at_end() ? std::string_view() : unit(); }

std::optional<double> Scanner::number() {
  if (at_end()) return std::nullopt;
  const char* first = rest_.data() + (rest_[0] == '+' ? 1 : 0);
  double value = 0;
  const auto [end, error] = std::from_chars(first, rest_.data() + rest_.size(), value);
  if (error != std::errc() || !std::isfinite(value)) return std::nullopt;
  rest_.remove_prefix(end - rest_.data());
  take(",");
  return value;
}

std::optional<double> Scanner::flag() {
  const bool is_set = take("1");
  if (!is_set && !take("0")) return std::nullopt;
  take(",");
  return is_set ? 1 : 0;
}

std::optional<double> parse_length(std::string_view text, double whole) {
  constexpr std::array<std::pair<std::string_view, double>, 9> pixels_in{{{"", 1},
                                                                          {"px", 1},
                                                                          {"in", 96},
                                                                          {"cm", 96 / 2.54},
                                                                          {"mm", 96 / 25.4},
                                                                          {"pt", 96.0 / 72},
                                                                          {"pc", 16},
                                                                          {"em", 16},
                                                                          {"ex", 8}}};
  Scanner scanner(text);
  const std::optional<double> number = scanner.number();
  if (!number) return std::nullopt;
  if (scanner.take("%")) return *number * whole / 100;
  const std::string unit = lower_case(scanner.unit());
  for (const auto& [name, pixels] : pixels_in) {
    if (name == unit && scanner.at_end()) return *number * pixels;
  }
  return std::nullopt;
}

Mat3 translation(const Vec2& offset) { return {1, 0, 0, 0, 1, 0, offset.x, offset.y, 1}; }
Mat3 stretching(const Vec2& factors) { return {factors.x, 0, 0, 0, factors.y, 0, 0, 0, 1}; }
Mat3 turning(double degrees) { return rotation_xyz({0, 0, degrees}); }

std::optional<Mat3> parse_transform(std::string_view text) {
  Mat3 matrix(1);
  Scanner scanner(text);
  if (scanner.take("none")) return matrix;
  while (!scanner.at_end()) {
    const std::string name = lower_case(scanner.word());
    if (!scanner.take("(")) return std::nullopt;
    std::vector<double> values;
    while (const std::optional<double> value = scanner.number()) {
      values.push_back(*value);
      if (scanner.take("px") || scanner.take("deg")) scanner.take(",");
    }
    const std::optional<Mat3> step = named_transform(name, values);
    if (!step || !scanner.take(")")) return std::nullopt;
    matrix *= *step;
    scanner.take(",");
  }
  return matrix;
}

}  // namespace ved::io::svg
