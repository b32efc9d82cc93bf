#include "io/streams/encoding.hpp"

#include <algorithm>
#include <array>

#include "ved/base/error.hpp"
#include "ved/base/text.hpp"
#include "ved/base/unicode.hpp"
#include "ved/platform/system.hpp"

namespace ved::io {
namespace {

constexpr std::string_view base64_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

}  // namespace

std::string_view decode_text(std::string_view bytes, std::string& storage) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    storage = from_utf16(bytes);
    bytes = storage;
  }
  while (bytes.ends_with('\x1A')) bytes.remove_suffix(1);
  return without_byte_order_mark(bytes);
}

std::string on_one_line(std::string_view text) {
  std::string line = as_utf8(text);
  std::replace_if(
      line.begin(), line.end(), [](unsigned char byte) { return byte < ' ' || byte == 0x7f; }, ' ');
  return line;
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t max_length = 60;
  return fmt::format("'{}{}'", on_one_line(text.substr(0, max_length)),
                     text.size() > max_length ? "..." : "");
}

std::string encode_base64(std::string_view bytes) {
  std::string text;
  unsigned bits = 0;
  int bit_count = 0;
  for (const unsigned char byte : bytes) {
    bits = bits << 8 | byte;
    for (bit_count += 8; bit_count >= 6; bit_count -= 6) {
      text += base64_digits[bits >> (bit_count - 6) & 63];
    }
  }
  if (bit_count > 0) text += base64_digits[bits << (6 - bit_count) & 63];
  text.append((4 - text.size() % 4) % 4, '=');
  return text;
}

std::vector<char> decode_base64(std::string_view text) {
  std::array<int, 256> values{};
  values.fill(-1);
  for (int i = 0; i < 64; ++i) values[base64_digits[i]] = i;

  while (text.ends_with('=')) text.remove_suffix(1);
  std::vector<char> bytes;
  unsigned bits = 0;
  int bit_count = 0;
  for (const unsigned char digit : text) {
    if (values[digit] < 0) fail("the data is not in base64");
    bits = bits << 6 | values[digit];
    bit_count += 6;
    if (bit_count < 8) continue;
    bit_count -= 8;
    bytes.push_back(static_cast<char>(bits >> bit_count));
  }
  return bytes;
}

}  // namespace ved::io
