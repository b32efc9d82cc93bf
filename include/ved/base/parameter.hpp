#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "ved/base/ids.hpp"
#include "ved/base/rgb.hpp"
#include "ved/base/text.hpp"

namespace ved {

struct Workspace;

enum class ParameterType {
  flag,     ///< bool: yes or no.
  integer,  ///< int.
  number,   ///< double.
  length,   ///< double in scene units. The window fits its default to the grid.
  vector,   ///< Vec3: X,Y,Z.
  factors,  ///< Vec3: F or X,Y,Z.
  sizes,    ///< Vec3 in scene units, typed as factors are.
  color,    ///< int: a place in the palette.
  choice,   ///< std::string: one of `choices`.
  choices,  ///< std::string: any of `choices`, with commas between.
  text,     ///< std::string. Its `choices` are suggestions.
  path,     ///< std::string. Its `choices` are the extensions to offer.
  rgb,      ///< Rgb: RRGGBB.
  ids,      ///< Numbers, in the order given: 0,1,5..9.
  edges,    ///< Edges: 0-1,1-2.
  points,   ///< Points: X,Y,Z/X,Y,Z.
};

using Numbers = std::vector<std::uint32_t>;
using Points = std::vector<Vec3>;
using Value =
    std::variant<bool, int, double, Vec3, std::string, Rgb, Numbers, std::vector<Edge>, Points>;

/// A typed option: of a command, of an export, or on the command line.
struct Parameter {
  std::string name;
  ParameterType type = ParameterType::number;
  std::string help;
  /// The default, as typed. Without one, the parameter is required unless `optional`.
  std::optional<std::string> fallback;
  bool optional = false;
  double min = -max_coordinate;  ///< For numbers, and each part of a vector.
  double max = max_coordinate;
  std::vector<std::string_view> choices;

  /// For an optional one: what the window starts it at, so that it has a field to adjust.
  Value (*suggest)(const Workspace&) = nullptr;

  bool required() const { return !fallback && !optional; }
};

/// Throws an Error that says what the parameter takes.
Value parse_value(const Parameter& parameter, std::string_view text);
void check_value(const Parameter& parameter, const Value& value);

/// As typed in a command, in quotes where needed. It reads back as the same value.
std::string value_text(const Value& value);

/// Values by parameter name. A command gets them checked, with the defaults filled in.
struct Arguments {
  std::map<std::string, Value, std::less<>> values;

  bool has(std::string_view name) const;
  const Value& at(std::string_view name) const;

  template <class T>
  const T& get(std::string_view name) const {
    return std::get<T>(at(name));
  }
  bool flag(std::string_view name) const { return get<bool>(name); }
  int integer(std::string_view name) const { return get<int>(name); }
  double number(std::string_view name) const { return get<double>(name); }
  const Vec3& vector(std::string_view name) const { return get<Vec3>(name); }
  const std::string& text(std::string_view name) const { return get<std::string>(name); }

  template <class Enum>
  Enum choice(std::string_view name, std::span<const std::string_view> names) const {
    return parse_name<Enum>(names, text(name)).value();
  }

  bool operator==(const Arguments&) const = default;
};

}  // namespace ved
