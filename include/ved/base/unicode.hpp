#pragma once

#include <string>
#include <string_view>

namespace ved {

void append_utf8(std::string& text, char32_t code_point);

/// `text` with each byte that is not valid UTF-8 read as Latin-1.
std::string as_utf8(std::string_view text);

/// `text` as valid JSON, with its quotes.
std::string json_string(std::string_view text);

}  // namespace ved
