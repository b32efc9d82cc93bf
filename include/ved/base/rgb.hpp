#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ved {

/// An sRGB color.
struct Rgb {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;

  /// From 0xRRGGBB.
  static constexpr Rgb from_hex(std::uint32_t hex) {
    return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
            static_cast<std::uint8_t>(hex)};
  }
  constexpr std::uint32_t hex() const { return std::uint32_t{r} << 16 | std::uint32_t{g} << 8 | b; }
  bool operator==(const Rgb&) const = default;
};

/// "rrggbb".
std::string to_text(Rgb color);

/// Reads "RRGGBB" or "#RRGGBB" in either letter case.
std::optional<Rgb> parse_rgb(std::string_view text);

}  // namespace ved
