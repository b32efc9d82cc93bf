#include "target/export/lua_tokens.hpp"

#include <algorithm>

namespace ved {
namespace {

bool starts_with_digit(std::string_view text) {
  return !text.empty() && text[0] >= '0' && text[0] <= '9';
}

bool is_lua_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
         (letter >= '0' && letter <= '9') || letter == '_' || (letter & 0x80) != 0;
}

std::size_t length_through(std::string_view code, std::string_view closing) {
  const std::size_t at = code.find(closing);
  return at == std::string_view::npos ? code.size() : at + closing.size();
}

/// Of the word, number, string, comment or sign that `code` starts with.
std::size_t lexeme_length(std::string_view code) {
  if (code.starts_with("--[[") || code.starts_with("[[")) return length_through(code, "]]");
  if (code.starts_with("--")) return length_through(code, "\n");
  std::size_t end = 1;
  if (code[0] == '"' || code[0] == '\'') {
    while (end < code.size() && code[end] != code[0]) end += code[end] == '\\' ? 2 : 1;
    return std::min(end + 1, code.size());
  }
  if (is_lua_letter(code[0])) {
    while (end < code.size() &&
           (is_lua_letter(code[end]) || (code[end] == '.' && starts_with_digit(code))))
      ++end;
    return end;
  }
  for (const std::string_view sign :
       {"...", "..", "==", "~=", "!=", "<=", ">=", "+=", "-=", "*=", "/=", "<<", ">>"}) {
    if (code.starts_with(sign)) return sign.size();
  }
  return 1;
}

}  // namespace

std::size_t count_lua_tokens(std::string_view code) {
  const auto is_one_of = [](std::string_view lexeme, std::string_view signs) {
    return lexeme.size() == 1 && signs.find(lexeme[0]) != std::string_view::npos;
  };
  std::size_t tokens = 0;
  bool after_value = false;
  while (!code.empty()) {
    const std::string_view lexeme = code.substr(0, lexeme_length(code));
    code.remove_prefix(lexeme.size());
    if (lexeme.starts_with("--") || is_one_of(lexeme, " \t\r\n")) continue;
    const bool negates = lexeme == "-" && !after_value && starts_with_digit(code);
    if (!negates && !is_one_of(lexeme, ",.:;)]}") && lexeme != "local" && lexeme != "end") ++tokens;
    after_value = is_lua_letter(lexeme[0]) || is_one_of(lexeme, ")]}");
  }
  return tokens;
}

}  // namespace ved
