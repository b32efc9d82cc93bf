#include "io/drawing/svg_scanner.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "ved/base/text.hpp"

namespace ved::io::svg {
namespace {

bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

}  // namespace

bool Scanner::at_end() {
  rest_.remove_prefix(std::min(rest_.find_first_not_of(white_space), rest_.size()));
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

std::string_view take_until(std::string_view& text, std::string_view stops, std::size_t from) {
  const std::size_t count = std::min(text.find_first_of(stops, from), text.size());
  return std::exchange(text, text.substr(count)).substr(0, count);
}

std::vector<std::string_view> list_items(std::string_view text) {
  constexpr std::string_view separators = " \t\r\n\f,";
  std::vector<std::string_view> items;
  for (std::size_t start = 0;
       (start = text.find_first_not_of(separators)) != std::string_view::npos;)
    items.push_back(take_until(text = text.substr(start), separators));
  return items;
}

std::optional<Call> call_at(std::string_view text) {
  const std::size_t start = text.find('(') + 1;
  std::optional<std::size_t> comma;
  int depth = 1;
  for (std::size_t i = start; i < text.size(); ++i) {
    if (text[i] == ',' && depth == 1 && !comma) comma = i;
    depth += static_cast<int>(text[i] == '(') - static_cast<int>(text[i] == ')');
    if (depth > 0) continue;
    Call call{.first = trim(text.substr(start, comma.value_or(i) - start)), .length = i + 1};
    if (comma) call.rest = trim(text.substr(*comma + 1, i - *comma - 1));
    return call;
  }
  return std::nullopt;
}

std::optional<double> pixels_in(std::string_view unit) {
  constexpr auto sizes = std::to_array<std::pair<std::string_view, double>>({{"", 1},
                                                                             {"px", 1},
                                                                             {"in", 96},
                                                                             {"cm", 96 / 2.54},
                                                                             {"mm", 96 / 25.4},
                                                                             {"pt", 96.0 / 72},
                                                                             {"pc", 16},
                                                                             {"em", 16},
                                                                             {"rem", 16},
                                                                             {"ex", 8}});
  for (const auto& [name, pixels] : sizes) {
    if (name == unit) return pixels;
  }
  return std::nullopt;
}

std::optional<double> parse_length(std::string_view text, double whole) {
  Scanner scanner(text);
  const std::optional<double> number = scanner.number();
  if (!number) return std::nullopt;
  if (scanner.take("%")) return *number * whole / 100;
  const std::optional<double> pixels = pixels_in(lower_case(scanner.unit()));
  if (!pixels || !scanner.at_end()) return std::nullopt;
  return *number * *pixels;
}

double mean_side(const Vec2& viewport) { return glm::length(viewport) / std::sqrt(2.0); }

}  // namespace ved::io::svg
