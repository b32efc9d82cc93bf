#include "io/streams/text_scanner.hpp"

#include <algorithm>

#include "io/streams/encoding.hpp"
#include "ved/base/text.hpp"

namespace ved::io {
namespace {

/// For a word that is no double: true if it is a number too small for one.
bool is_vanishing(std::string_view number) {
  const std::size_t at = number.find_first_of("eE");
  return at != std::string_view::npos && parse_number(number.substr(0, at)) &&
         parse_integer(number.substr(at + 1)).value_or(0) < 0;
}

}  // namespace

std::size_t line_number_at(std::string_view text, std::size_t offset) {
  // The end of a file belongs to its last line.
  if (offset >= text.size()) offset = std::max<std::size_t>(text.size(), 1) - 1;
  std::size_t line = 1;
  for (std::size_t i = 0; i < offset; ++i) {
    if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n')) ++line;
  }
  return line;
}

void require_position(const Vec3& position) {
  if (within_limits(position)) return;
  fail("a dot is at {}, but coordinates must be numbers within {:g} of zero", to_text(position),
       max_coordinate);
}

std::string_view unquoted(std::string_view name) {
  const bool quoted = name.size() >= 2 && name.front() == '"' && name.back() == '"';
  return quoted ? name.substr(1, name.size() - 2) : name;
}

std::string_view without_comment(std::string_view line) {
  return trim(line.substr(0, std::min(line.find(" #"), line.find("\t#"))));
}

void TextScanner::skip_line() {
  const char* start = at_;
  skip_to_line_end();
  if (!trim({start, at_}).ends_with('\\')) return;
  at_ = start;
  while (more()) rest_of_word();
}

bool TextScanner::next_line() {
  if (in_line_ && at_ != end_ && !is_line_end(*at_)) {
    while (more()) rest_of_word();
  }
  in_line_ = true;
  if (offset() >= next_report_ && begin_ != end_) {
    constexpr std::size_t bytes_per_report = 1 << 20;
    report(progress_, static_cast<double>(offset()) / static_cast<double>(end_ - begin_));
    next_report_ = offset() + bytes_per_report;
  }
  do {
    while (at_ != end_ && is_line_end(*at_)) ++at_;
    if (more()) return true;
  } while (at_ != end_);
  return false;
}

bool TextScanner::skip_to_word() {
  while (at_ != end_ && !is_line_end(*at_)) {
    if (*at_ == '#') {
      ++comment_count_;
      skip_to_line_end();
    } else if (is_space(*at_)) {
      ++at_;
    } else if (const std::size_t length = continuation_length()) {
      at_ += length;
    } else {
      return true;
    }
  }
  return false;
}

void TextScanner::skip_to_line_end() {
  at_ = std::find_if(at_, end_, [](char letter) { return is_line_end(letter); });
}

std::size_t TextScanner::continuation_length() const {
  if (*at_ != '\\') return 0;
  const std::string_view rest(at_, end_);
  const std::size_t stop = rest.find_first_not_of(" \t", 1);
  if (stop == std::string_view::npos) return rest.size();
  if (!is_line_end(rest[stop])) return 0;
  return stop + (rest.substr(stop).starts_with("\r\n") ? 2 : 1);
}

std::string_view TextScanner::rest_of_line() {
  const char* start = at_;
  skip_to_line_end();
  return trim({start, at_});
}

double TextScanner::unusual_number() {
  const char* start = at_;
  const std::string_view text = rest_of_word();
  if (const auto value = parse_number(text)) return *value;
  if (is_vanishing(text)) return 0;
  refuse_word(start, "a number");
}

Vec3 TextScanner::position() {
  const double x = number();
  const double y = number();
  const Vec3 result(x, y, number());
  require_position(result);
  return result;
}

std::int64_t TextScanner::integer() {
  more();
  const std::int64_t value = leading_integer();
  if (!at_word_end()) refuse_word("a whole number");
  return value;
}

void TextScanner::refuse_word(const char* place, std::string_view what) {
  at_ = place;
  if (at_word_end() && !more()) {
    fail("expected {}, but the {} ends", what, at_ == end_ ? "file" : "line");
  }
  while (at_ != begin_ && !is_space(at_[-1])) --at_;
  const std::string_view found = rest_of_word();
  const bool decimal_comma = what == "a number" && found.find(',') != std::string_view::npos;
  fail("expected {}, but found {}{}", what, excerpt(found),
       decimal_comma ? "; use a decimal point, and blanks between numbers" : "");
}

}  // namespace ved::io
