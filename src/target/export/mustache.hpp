#pragma once

#include <string_view>
#include <vector>

namespace ved {

/// A part of a Mustache template. Its text lies in the template's.
struct TemplatePart {
  enum class Kind { text, line_end, value, section, inverted_section, comment };

  Kind kind = Kind::section;
  std::string_view text;  ///< Or a tag's name.
  std::size_t line = 1;
  std::vector<TemplatePart> parts;  ///< Of a section.
};

/// The whole template as one section. Lines end in LF. Errors start with the line.
TemplatePart parse_mustache(std::string_view text);

}  // namespace ved
