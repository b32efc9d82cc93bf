#include "support/pattern.hpp"

#include <regex>

namespace ved::test {

std::string first_match(const std::string& text, const char* pattern) {
  std::smatch match;
  return std::regex_search(text, match, std::regex(pattern)) ? match.str() : "";
}

}  // namespace ved::test
