#pragma once

#include <string>
#include <string_view>

namespace ved {

/// A name that C, Lua and the assemblers all accept.
std::string to_identifier(std::string_view name);

/// One short line of ASCII that cannot end a comment or a string in any language.
std::string to_harmless_text(std::string_view text);

}  // namespace ved
