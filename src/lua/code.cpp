#include "lua/code.hpp"

#include <algorithm>

namespace ved::lua {
namespace {

/// The length of the `[[...]]` or `[==[...]==]` that the text starts with, or 0.
std::size_t long_bracket_length(std::string_view text) {
  const std::size_t second = text.find_first_not_of('=', 1);
  if (!text.starts_with('[') || second == text.npos || text[second] != '[') return 0;
  const std::string closing = ']' + std::string(second - 1, '=') + ']';
  const std::size_t end = text.find(closing, second);
  return end == text.npos ? text.size() : end + closing.size();
}

/// The length of the string or comment that the text starts with, or 0.
std::size_t quoted_length(std::string_view text) {
  if (text.starts_with("--")) {
    const std::size_t block = long_bracket_length(text.substr(2));
    return block > 0 ? 2 + block : std::min(text.find_first_of("\r\n"), text.size());
  }
  if (text[0] != '"' && text[0] != '\'') return text[0] == '[' ? long_bracket_length(text) : 0;
  std::size_t at = 1;
  while (at < text.size() && text[at] != text[0]) at += text[at] == '\\' ? 2 : 1;
  return std::min(at + 1, text.size());
}

/// The next place of the words in code, from a place in code on.
std::size_t find_in_code(std::string_view text, std::string_view words, std::size_t at) {
  while (at < text.size()) {
    if (text.substr(at).starts_with(words)) return at;
    at += std::max<std::size_t>(quoted_length(text.substr(at)), 1);
  }
  return text.npos;
}

}  // namespace

bool code_mentions(std::string_view text, std::string_view words) {
  return find_in_code(text, words, 0) != text.npos;
}

std::string with_portable_powers(std::string_view text) {
  if (code_mentions(text, "__pow")) return std::string(text);
  std::string changed;
  std::size_t from = 0;
  for (std::size_t at = 0; (at = find_in_code(text, "^", from)) != text.npos; from = at + 1)
    changed.append(text.substr(from, at - from)).append("^false^");
  return changed.append(text.substr(from));
}

std::string lua_name(std::string_view name) {
  constexpr std::string_view keywords =
      " and break do else elseif end false for function goto if in local nil not or repeat return "
      "then true until while ";
  std::string spelled(name);
  std::ranges::replace(spelled, '-', '_');
  const std::string last_word = ' ' + spelled.substr(spelled.rfind('.') + 1) + ' ';
  return keywords.find(last_word) == keywords.npos ? spelled : spelled + '_';
}

}  // namespace ved::lua
