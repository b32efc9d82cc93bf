#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ved/base/vector.hpp"

namespace ved {

// Numbers are read and written the same way in every locale.

/// The whole text as a finite number, with an optional sign and exponent.
std::optional<double> parse_number(std::string_view text);
std::optional<std::int64_t> parse_integer(std::string_view text);

/// "X,Y,Z".
std::optional<Vec3> parse_vector(std::string_view text);

/// The shortest text that reads back as the same value.
std::string to_text(double number);
std::string to_text(const Vec3& vector);

/// Five digits or the whole part, for people to read: "141.42", "0, 10, 250000".
std::string brief_text(double number);
std::string brief_text(const Vec3& vector);

/// "1 dot", "12,000 dots". `plural` is for nouns that do not just take an s.
std::string counted(std::size_t count, std::string_view noun, std::string_view plural = {});

/// "12,000".
std::string with_commas(std::size_t count);

/// ASCII letters only.
std::string lower_case(std::string_view text);
std::string capitalized(std::string_view text);
std::string_view trim(std::string_view text);
std::string_view without_byte_order_mark(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);

/// "a, b or c".
std::string list_of(std::span<const std::string_view> names, std::string_view last_joint = "or");

/// The enumerator whose place in `names` holds `text`, in any letter case.
template <class Enum>
std::optional<Enum> parse_name(std::span<const std::string_view> names, std::string_view text) {
  const std::string wanted = lower_case(text);
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == wanted) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

template <class Enum>
std::string_view name_of(std::span<const std::string_view> names, Enum value) {
  return names[static_cast<std::size_t>(value)];
}

}  // namespace ved
