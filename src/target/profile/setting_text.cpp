#include "target/profile/setting_text.hpp"

#include <algorithm>

#include "ved/base/parameter.hpp"

namespace ved {

void refuse_setting(std::string_view name, std::string_view expected, std::string_view text) {
  fail("{} must be {}, not '{}'", name, expected, text.substr(0, 80));
}

int whole_setting(std::string_view name, std::string_view text, int min, int max) {
  return std::get<int>(parse_value({.name = std::string(name),
                                    .type = ParameterType::integer,
                                    .min = 1.0 * min,
                                    .max = 1.0 * max},
                                   text));
}

bool yes_or_no_setting(std::string_view name, std::string_view text) {
  const std::string word = lower_case(trim(text));
  if (word == "yes" || word == "true") return true;
  if (word != "no" && word != "false") refuse_setting(name, "yes or no", text);
  return false;
}

std::vector<std::string_view> list_items(std::string_view text) {
  std::vector<std::string_view> items;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of(", \t\r"), text.size());
    if (end > 0) items.push_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return items;
}

}  // namespace ved
