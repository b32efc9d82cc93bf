#pragma once

#include <string_view>

namespace ved {

/// As the PICO-8 manual counts them: each word, operator, string and pair of brackets, but no
/// comment, comma, period, colon, semicolon, `local`, `end`, or minus of a negative number.
std::size_t count_lua_tokens(std::string_view code);

}  // namespace ved
