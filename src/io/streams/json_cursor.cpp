#include "io/streams/json_cursor.hpp"

#include <charconv>
#include <cmath>

#include "ved/base/unicode.hpp"

namespace ved::io {
namespace {

[[noreturn]] void refuse_escape() { fail("it is not valid JSON: a string has a wrong escape"); }

/// Takes an escape of four hexadecimal digits, which is one unit of UTF-16.
char32_t take_utf16_unit(std::string_view& text) {
  constexpr std::size_t length = 6;
  if (text.size() < length || !text.starts_with("\\u")) refuse_escape();
  const char* const end = text.data() + length;
  std::uint16_t unit = 0;
  if (std::from_chars(end - 4, end, unit, 16).ptr != end) refuse_escape();
  text.remove_prefix(length);
  return unit;
}

char32_t take_escape(std::string_view& text) {
  if (const std::size_t place = std::string_view(R"("\/bfnrt)").find(text[1]);
      place != std::string_view::npos) {
    text.remove_prefix(2);
    return "\"\\/\b\f\n\r\t"[place];
  }
  const char32_t high = take_utf16_unit(text);
  if (high < 0xd800 || high >= 0xe000) return high;
  const char32_t low = take_utf16_unit(text);
  if (high >= 0xdc00 || low < 0xdc00 || low >= 0xe000) refuse_escape();
  return 0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00);
}

/// For the inside of a closed string, in which something follows each backslash.
std::string without_escapes(std::string_view text) {
  std::string plain;
  while (true) {
    const std::string_view run = text.substr(0, text.find('\\'));
    plain += run;
    text.remove_prefix(run.size());
    if (text.empty()) return plain;
    append_utf8(plain, take_escape(text));
  }
}

}  // namespace

void JsonCursor::refuse(std::string_view what, std::string_view kind) const {
  if (at_ == end_) fail("the file ends too early");
  if (!what.empty()) fail("{} must be {}", what, kind);
  fail("it is not valid JSON: a value, comma, colon or bracket is missing or misspelled");
}

bool JsonCursor::take(std::string_view word) {
  if (at_end() || !std::string_view(at_, end_).starts_with(word)) return false;
  at_ += word.size();
  return true;
}

double JsonCursor::any_number(std::string_view what) {
  double value = 0;
  const auto [stop, error] = std::from_chars(at_, end_, value);
  if (error != std::errc() || !std::isfinite(value)) refuse(what, "a number");
  at_ = stop;
  return value;
}

std::string_view JsonCursor::text(std::string_view what) {
  if (!take('"')) refuse(what, "a string");
  const char* const start = at_;
  bool is_plain = true;
  for (; at_ != end_ && *at_ != '"'; ++at_) {
    const auto byte = static_cast<unsigned char>(*at_);
    if (byte < ' ')
      fail("it is not valid JSON: a string is not closed, or holds a control character");
    is_plain &= byte < 0x80 && byte != '\\';
    if (byte == '\\' && at_ + 1 != end_) ++at_;
  }
  if (!take('"')) refuse();
  if (is_plain) return {start, at_ - 1};
  return unescaped_ = without_escapes(as_utf8({start, at_ - 1}));
}

bool JsonCursor::flag(std::string_view what) {
  if (take("true")) return true;
  if (!take("false")) refuse(what, "true or false");
  return false;
}

void JsonCursor::pass_over(int depth) {
  constexpr int max_depth = 32;
  if (depth == max_depth) fail("nesting would pass the limit of {}", max_depth);
  if (peek() == '[') return each_item({}, [&] { pass_over(depth + 1); });
  if (*at_ == '{') return each_key({}, [&](std::string_view) { pass_over(depth + 1); });
  if (*at_ == '"') {
    text({});
  } else if (!take("true") && !take("false") && !take("null")) {
    number({});
  }
}

bool JsonCursor::seek(std::string_view key) {
  if (!take('{') || take('}')) return false;
  do {
    const bool found = text({}) == key;
    if (!take(':')) refuse();
    if (found) return true;
    pass_over();
  } while (take(','));
  return false;
}

}  // namespace ved::io
