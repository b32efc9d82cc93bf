#include "ved/base/text.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

namespace ved {
namespace {

template <class Number>
std::optional<Number> parse_whole_text(std::string_view text) {
  text = trim(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Number number = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  if (error != std::errc() || stop != end) return std::nullopt;
  return number;
}

}  // namespace

std::optional<double> parse_number(std::string_view text) {
  const auto number = parse_whole_text<double>(text);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  return parse_whole_text<std::int64_t>(text);
}

std::optional<Vec3> parse_vector(std::string_view text) {
  const auto parts = split(text, ',');
  if (parts.size() != 3) return std::nullopt;
  Vec3 vector(0);
  for (int i = 0; i < 3; ++i) {
    const auto number = parse_number(parts[i]);
    if (!number) return std::nullopt;
    vector[i] = *number;
  }
  return vector;
}

// Adding zero turns a negative zero into a plain one.
std::string to_text(double number) { return fmt::format("{}", number + 0.0); }

std::string to_text(const Vec3& vector) {
  return to_text(vector.x) + ',' + to_text(vector.y) + ',' + to_text(vector.z);
}

std::string brief_text(double number) {
  if (std::abs(number) < 1e-9) return "0";  // What rounding leaves of a zero.
  return std::abs(number) < 1e4 ? fmt::format("{:.5g}", number) : fmt::format("{:.0f}", number);
}

std::string brief_text(const Vec3& vector) {
  return brief_text(vector.x) + ", " + brief_text(vector.y) + ", " + brief_text(vector.z);
}

std::string with_commas(std::size_t count) {
  std::string digits = std::to_string(count);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string counted(std::size_t count, std::string_view noun, std::string_view plural) {
  if (count == 1) return fmt::format("1 {}", noun);
  if (plural.empty()) return fmt::format("{} {}s", with_commas(count), noun);
  return fmt::format("{} {}", with_commas(count), plural);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return lower;
}

std::string capitalized(std::string_view text) {
  std::string result(text);
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') result[0] -= 'a' - 'A';
  return result;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n\f\v";
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string_view without_byte_order_mark(std::string_view text) {
  return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = text.find(separator); end != std::string_view::npos;
       end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string list_of(std::span<const std::string_view> names, std::string_view last_joint) {
  std::string list;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i > 0) list += i + 1 < names.size() ? ", " : fmt::format(" {} ", last_joint);
    list += names[i];
  }
  return list;
}

}  // namespace ved
