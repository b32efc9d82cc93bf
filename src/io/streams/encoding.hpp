#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ved::io {

/// A text file's bytes as UTF-8, without a byte order mark or DOS's end-of-file mark. UTF-16, as
/// Windows saves it, is converted into `storage`.
std::string_view decode_text(std::string_view bytes, std::string& storage);

/// Valid UTF-8 with blanks for control characters, so that a name stays on its line.
std::string on_one_line(std::string_view text);

/// The start of `text` in quotes, fit for a message.
std::string excerpt(std::string_view text);

std::string encode_base64(std::string_view bytes);
std::vector<char> decode_base64(std::string_view text);

}  // namespace ved::io
