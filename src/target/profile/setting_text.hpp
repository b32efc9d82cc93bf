#pragma once

#include <string_view>
#include <vector>

#include "ved/base/error.hpp"
#include "ved/base/text.hpp"

namespace ved {

// Readers for the value of a setting called `name`, which their errors start with.

[[noreturn]] void refuse_setting(std::string_view name, std::string_view expected,
                                 std::string_view text);

int whole_setting(std::string_view name, std::string_view text, int min, int max);
bool yes_or_no_setting(std::string_view name, std::string_view text);

template <class Enum>
Enum choice_setting(std::string_view name, std::string_view text,
                    std::span<const std::string_view> names) {
  const auto chosen = parse_name<Enum>(names, trim(text));
  if (!chosen) refuse_setting(name, list_of(names), text);
  return *chosen;
}

/// What stands between commas and blanks.
std::vector<std::string_view> list_items(std::string_view text);

}  // namespace ved
