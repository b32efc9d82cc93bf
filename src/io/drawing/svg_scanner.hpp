#pragma once

#include <optional>
#include <string_view>

#include "ved/model/math.hpp"

namespace ved::io::svg {

/// Reads the numbers, words and signs of an attribute. Each read skips the space before it, and a
/// number also the comma after it.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) {}

  bool at_end();
  bool take(std::string_view sign);
  std::optional<char> letter();

  /// The letters that follow with no space before them.
  std::string_view unit();
  std::string_view word();

  std::optional<double> number();

  /// 0 or 1, which need nothing after them.
  std::optional<double> flag();

 private:
  std::string_view rest_;
};

/// In pixels. A percentage is one of `whole`.
std::optional<double> parse_length(std::string_view text, double whole);

/// Matrices for the points (x, y, 1).
Mat3 translation(const Vec2& offset);
Mat3 stretching(const Vec2& factors);
Mat3 turning(double degrees);

/// A list such as "translate(4 2) scale(3)".
std::optional<Mat3> parse_transform(std::string_view text);

}  // namespace ved::io::svg
