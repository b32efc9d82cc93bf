#include "io/formats/ved/json_cursor.hpp"

#include <simdjson.h>

#include <charconv>
#include <cmath>

#include "io/streams/encoding.hpp"

namespace ved::io {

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
  simdjson::dom::parser parser;
  std::string_view value;
  if (parser.parse(as_utf8({start - 1, at_})).get(value) != simdjson::SUCCESS)
    fail("it is not valid JSON: a string has a wrong escape");
  return unescaped_ = value;
}

bool JsonCursor::flag(std::string_view what) {
  if (take("true")) return true;
  if (!take("false")) refuse(what, "true or false");
  return false;
}

void JsonCursor::pass_over(int depth) {
  constexpr int max_depth = 32;
  if (depth == max_depth) fail("nesting would pass the limit of {}", max_depth);
  if (at_end()) refuse();
  if (*at_ == '[') return each_item({}, [&] { pass_over(depth + 1); });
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
