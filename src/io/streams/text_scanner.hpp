#pragma once

#include <charconv>
#include <cstdint>
#include <string>
#include <string_view>

#include "ved/base/error_context.hpp"
#include "ved/model/limits.hpp"

namespace ved::io {

/// The number, from 1, of the line that holds `text[offset]`.
std::size_t line_number_at(std::string_view text, std::size_t offset);

/// Reads lines of words from text that went through `decode_text`. Lines end in LF, CRLF or CR; a
/// backslash at the end continues one; `#` starts a comment. Its errors name no line: run the
/// reader inside `naming_line`.
class TextScanner {
 public:
  explicit TextScanner(std::string_view text, Progress* progress = nullptr)
      : begin_(text.data()), at_(begin_), end_(begin_ + text.size()), progress_(progress) {}

  /// Leaves the current line, if one was begun, for the next that has a word. False at the end.
  bool next_line();

  /// True if the line has another word.
  bool more() {
    while (at_ != end_ && *at_ == ' ') ++at_;
    return at_ != end_ && (is_plain(*at_) || skip_to_word());
  }

  /// Empty at the line's end.
  std::string_view word() { return more() ? rest_of_word() : std::string_view(); }

  /// From here to the next blank, which may be nothing.
  std::string_view rest_of_word() {
    const char* start = at_;
    while (!at_word_end()) ++at_;
    return {start, at_};
  }

  /// Passes the rest of a line without looking at its words.
  void skip_line();

  /// Trimmed, with any `#` in it, since names have those.
  std::string_view rest_of_line();

  /// A whole word. It may be infinite or NaN.
  double number() {
    more();
    double value = 0;
    const auto [stop, error] = std::from_chars(at_, end_, value);
    if (error != std::errc() || (stop != end_ && !is_space(*stop))) return unusual_number();
    at_ = stop;
    return value;
  }

  /// Three numbers within the limits.
  Vec3 position();

  /// A whole word.
  std::int64_t integer();

  /// Digits with an optional sign, which may be just the start of a word.
  std::int64_t leading_integer() {
    const char* start = at_;
    const bool negative = skip('-');
    if (!negative) skip('+');
    const char* digits = at_;
    std::uint64_t value = 0;
    for (; at_ != end_ && *at_ >= '0' && *at_ <= '9'; ++at_) value = value * 10 + (*at_ - '0');
    constexpr int max_digits = 18;
    if (at_ == digits || at_ - digits > max_digits) refuse_word(start, "a whole number");
    return negative ? -static_cast<std::int64_t>(value) : static_cast<std::int64_t>(value);
  }

  bool skip(char letter) {
    if (at_ == end_ || *at_ != letter) return false;
    ++at_;
    return true;
  }

  bool at_word_end() const {
    return at_ == end_ ||
           (!is_plain(*at_) && (is_space(*at_) || *at_ == '#' || continuation_length() > 0));
  }

  /// Throws "expected WHAT, but found 'WORD'" for the word around the current place.
  [[noreturn]] void refuse_word(std::string_view what) { refuse_word(at_, what); }

  std::size_t offset() const { return at_ - begin_; }
  std::size_t bytes_left() const { return end_ - at_; }
  std::string_view unread() const { return {at_, end_}; }
  std::size_t line_number() const { return line_number_at({begin_, end_}, offset()); }

  /// How many comments were passed.
  std::size_t comment_count() const { return comment_count_; }

  template <class Work>
  auto naming_line(const Work& work) {
    return naming_place([&] { return fmt::format("line {}", line_number()); }, work);
  }

 private:
  static bool is_line_end(char letter) { return letter == '\n' || letter == '\r'; }
  static bool is_space(char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }
  static bool is_plain(char letter) { return letter > '#' && letter != '\\'; }

  bool skip_to_word();
  void skip_to_line_end();
  std::size_t continuation_length() const;
  double unusual_number();
  [[noreturn]] void refuse_word(const char* place, std::string_view what);

  const char* begin_;
  const char* at_;
  const char* end_;
  Progress* progress_;
  std::size_t next_report_ = 0;
  std::size_t comment_count_ = 0;
  bool in_line_ = false;
};

/// Throws an Error for NaN, and for a coordinate past the limit.
void require_position(const Vec3& position);

/// Without the quotes that some programs put around a file name.
std::string_view unquoted(std::string_view name);

/// The part of a line before a `#` that starts a word.
std::string_view without_comment(std::string_view line);

/// `lower` must be in lower case.
inline bool is_keyword(std::string_view word, std::string_view lower) {
  return std::equal(word.begin(), word.end(), lower.begin(), lower.end(), [](char a, char b) {
    return a == b || (a >= 'A' && a <= 'Z' && a - 'A' + 'a' == b);
  });
}

}  // namespace ved::io
