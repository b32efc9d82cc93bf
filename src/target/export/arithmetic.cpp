#include "target/export/arithmetic.hpp"

#include <algorithm>
#include <cmath>

#include "ved/base/error.hpp"
#include "ved/base/text.hpp"

namespace ved {
namespace {

constexpr std::string_view arithmetic_signs = "+-*/%()";

/// It works in doubles, and refuses what they cannot hold exactly.
class Calculator {
 public:
  Calculator(std::string_view text, const std::function<std::int64_t(std::string_view)>& field)
      : text_(text), rest_(text), field_(field) {}

  double result() {
    const double value = sum();
    if (!trim(rest_).empty()) refuse("is not a valid arithmetic expression");
    return value;
  }

 private:
  [[noreturn]] void refuse(std::string_view why) const {
    throw TagError(fmt::format("'{}' {}", text_, why));
  }

  /// The next sign if it is one of these, or else 0.
  char take(std::string_view signs) {
    rest_ = trim(rest_);
    if (rest_.empty() || signs.find(rest_[0]) == std::string_view::npos) return 0;
    const char sign = rest_[0];
    rest_.remove_prefix(1);
    return sign;
  }

  double exact(double value) const {
    if (std::abs(value) >= 0x1p53) refuse("is too large");
    return value;
  }

  double sum() {
    double value = product();
    while (const char sign = take("+-"))
      value = exact(sign == '+' ? value + product() : value - product());
    return value;
  }

  double product() {
    double value = operand();
    while (const char sign = take("*/%")) {
      const double other = operand();
      if (sign != '*' && other == 0) refuse("divides by zero");
      if (sign == '*') value = exact(value * other);
      if (sign == '/') value = std::floor(value / other);
      if (sign == '%') value -= std::floor(value / other) * other;
    }
    return value;
  }

  double operand() {
    if (take("-") != 0) return -operand();
    if (take("(") != 0) {
      const double value = sum();
      if (take(")") == 0) refuse("lacks a ')'");
      return value;
    }
    const std::size_t end = std::min(rest_.find_first_of(arithmetic_signs), rest_.size());
    const std::string_view word = trim(rest_.substr(0, end));
    rest_.remove_prefix(end);
    if (word.empty()) refuse("lacks a number or a field");
    const auto number = parse_integer(word);
    return exact(static_cast<double>(number ? *number : field_(word)));
  }

  std::string_view text_;
  std::string_view rest_;
  const std::function<std::int64_t(std::string_view)>& field_;
};

}  // namespace

bool is_arithmetic(std::string_view tag) {
  return tag.find_first_of(arithmetic_signs) != std::string_view::npos;
}

std::int64_t evaluate_arithmetic(std::string_view text,
                                 const std::function<std::int64_t(std::string_view)>& field) {
  // Reading goes by recursion.
  constexpr std::size_t max_length = 400;
  if (text.size() > max_length)
    throw TagError(fmt::format("a sum is limited to {} characters", max_length));
  return static_cast<std::int64_t>(Calculator(text, field).result());
}

}  // namespace ved
