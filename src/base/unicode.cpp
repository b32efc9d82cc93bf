#include "ved/base/unicode.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <iterator>

namespace ved {

void append_utf8(std::string& text, char32_t code_point) {
  utf8::append(code_point, std::back_inserter(text));
}

std::string as_utf8(std::string_view text) {
  std::string valid;
  for (const char *at = text.data(), *const end = at + text.size(); at != end;) {
    const char* const invalid = utf8::find_invalid(at, end);
    valid.append(at, invalid);
    at = invalid;
    if (at != end) append_utf8(valid, static_cast<unsigned char>(*at++));
  }
  return valid;
}

std::string json_string(std::string_view text) {
  constexpr std::string_view special = "\"\\\b\f\n\r\t";
  std::string json = "\"";
  for (const char letter : as_utf8(text)) {
    if (const std::size_t place = special.find(letter); place != std::string_view::npos) {
      json += {'\\', R"("\bfnrt)"[place]};
    } else {
      json += letter >= 0 && letter < ' ' ? fmt::format("\\u{:04X}", int{letter})
                                          : std::string(1, letter);
    }
  }
  return json + '"';
}

}  // namespace ved
