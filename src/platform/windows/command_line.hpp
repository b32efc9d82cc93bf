#pragma once

#include <string>
#include <vector>

namespace ved {

/// Windows hands a program one line, and this is the one that it splits into these words. There,
/// backslashes are special only before a quote.
inline std::string command_line_of(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) {
    line += line.empty() ? "\"" : " \"";
    std::size_t backslashes = 0;
    for (const char letter : word) {
      if (letter == '"') line.append(backslashes + 1, '\\');
      backslashes = letter == '\\' ? backslashes + 1 : 0;
      line += letter;
    }
    line.append(backslashes, '\\') += '"';
  }
  return line;
}

}  // namespace ved
