#include "ved/base/rgb.hpp"

#include <fmt/format.h>

#include <charconv>

namespace ved {

std::string to_text(Rgb color) { return fmt::format("{:06x}", color.hex()); }

std::optional<Rgb> parse_rgb(std::string_view text) {
  if (text.starts_with('#')) text.remove_prefix(1);
  std::uint32_t hex = 0;
  const char* end = text.data() + text.size();
  if (text.size() != 6 || std::from_chars(text.data(), end, hex, 16).ptr != end)
    return std::nullopt;
  return Rgb::from_hex(hex);
}

}  // namespace ved
