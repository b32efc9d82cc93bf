#include "cli/depfile.hpp"

#include <set>

#include "ved/base/error.hpp"

namespace ved::cli {
namespace {

std::string name_for_make(const Path& file) {
  const std::string name = file.generic_string();
  if (name.find_first_of("\n\r\t;=%|\\*?[") != std::string::npos || name.starts_with('~') ||
      name.ends_with(')') || name.ends_with('&') || name.ends_with(' '))
    fail("--depfile cannot name '{}' in a way that make reads; rename it", name);
  std::string escaped = file.root_name().string();  // make knows a drive's colon.
  for (const char letter : name.substr(escaped.size())) {
    if (letter == ' ' || letter == '#' || letter == ':') escaped += '\\';
    if (letter == '$') escaped += '$';
    escaped += letter;
  }
  return escaped;
}

}  // namespace

std::string make_rule(const Path& output, std::span<const Path> inputs) {
  std::string rule = name_for_make(output) + ":";
  std::string empty_rules;
  std::set<Path> named;
  for (const Path& input : inputs) {
    if (!named.insert(input).second) continue;
    rule += " " + name_for_make(input);
    empty_rules += name_for_make(input) + ":\n";
  }
  return rule + "\n" + empty_rules;
}

}  // namespace ved::cli
