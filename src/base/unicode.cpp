#include "ved/base/unicode.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>

namespace ved {
namespace {

/// The least code point that takes 1, 2, 3 and 4 bytes of UTF-8.
constexpr std::array<char32_t, 4> least_of_length{0, 0x80, 0x800, 0x10000};

/// The bytes of the first character, or 0 if they are not valid UTF-8.
std::size_t valid_length(std::string_view text) {
  const auto first = static_cast<unsigned char>(text[0]);
  const std::size_t length = std::countl_one(first);
  if (length == 0) return 1;
  if (length == 1 || length > 4 || length > text.size()) return 0;
  char32_t code = first & (0x7f >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if ((byte & 0xc0) != 0x80) return 0;
    code = code << 6 | (byte & 0x3f);
  }
  const bool is_surrogate = code >= 0xd800 && code < 0xe000;
  return code >= least_of_length[length - 1] && code <= 0x10ffff && !is_surrogate ? length : 0;
}

}  // namespace

void append_utf8(std::string& text, char32_t code_point) {
  int following = 3;
  while (code_point < least_of_length[following]) --following;
  const unsigned lead = following == 0 ? 0 : 0xff80 >> following;
  text += static_cast<char>(lead | code_point >> 6 * following);
  while (following-- > 0) text += static_cast<char>(0x80 | (code_point >> 6 * following & 0x3f));
}

std::string as_utf8(std::string_view text) {
  std::string valid;
  std::size_t copied = 0;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t length = valid_length(text.substr(at));
    at += length;
    if (length > 0) continue;
    valid += text.substr(copied, at - copied);
    append_utf8(valid, static_cast<unsigned char>(text[at]));
    copied = ++at;
  }
  valid += text.substr(copied);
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
