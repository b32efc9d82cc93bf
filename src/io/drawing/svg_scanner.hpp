#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "ved/geometry/math.hpp"

namespace ved::io::svg {

inline constexpr std::string_view white_space = " \t\r\n\f";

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

/// Takes the text up to the first of `stops`, or all of it.
std::string_view take_until(std::string_view& text, std::string_view stops, std::size_t from = 0);

/// What spaces or commas set apart.
std::vector<std::string_view> list_items(std::string_view text);

/// The arguments of a function of CSS.
struct Call {
  std::string_view first;
  std::optional<std::string_view> rest;  ///< What follows the first comma.
  std::size_t length = 0;                ///< Of it all, with the name and the parentheses.
};

/// The text starts with a name and a parenthesis. Nothing if that is not closed.
std::optional<Call> call_at(std::string_view text);

/// The unit is in lower case.
std::optional<double> pixels_in(std::string_view unit);

/// In pixels. A percentage is one of `whole`.
std::optional<double> parse_length(std::string_view text, double whole);

/// What a percentage is of, for a length that runs neither across nor down.
double mean_side(const Vec2& viewport);

}  // namespace ved::io::svg
