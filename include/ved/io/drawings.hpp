#pragma once

#include <array>

#include "ved/model/palette.hpp"
#include "ved/ops/relief.hpp"

/// Readers of flat artwork. Their errors do not name the file.
namespace ved {

enum class Alignment { left, center, right };
inline constexpr std::array<std::string_view, 3> alignment_names{"left", "center", "right"};

struct TextLayout {
  Alignment alignment = Alignment::center;
  double spacing = 0;  ///< Added between letters, as a share of a capital's height.
};

inline constexpr std::size_t max_font_file_bytes = 128 << 20;
inline constexpr std::size_t max_text_bytes = 10'000;

/// The file of Inter Bold.
std::string_view embedded_font();

/// Sets lines of UTF-8 in a TrueType or OpenType font. The nominal height is a capital's.
ops::Drawing typeset(std::string_view text, std::string_view font_file, const TextLayout& layout);

inline constexpr std::size_t max_svg_file_bytes = 16 << 20;

/// These two count what `use`, masks and clip paths repeat.
inline constexpr std::size_t max_svg_elements = 100'000;
inline constexpr int max_svg_nesting = 100;

struct SvgDrawing {
  ops::Drawing drawing;
  Notes notes;  ///< What was left out.
};

/// The filled and stroked shapes of an SVG file. `current_color` stands in where the file leaves
/// that open.
SvgDrawing parse_svg(std::string_view bytes, Rgb current_color = {});

}  // namespace ved
