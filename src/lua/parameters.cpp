#include "lua/parameters.hpp"

#include <algorithm>

#include "lua/values.hpp"
#include "ved/target/export.hpp"

namespace ved::lua {
namespace {

// The arguments of ved.parameter.
constexpr int default_place = 2;
constexpr int options_place = 3;

constexpr std::array<std::string_view, 9> type_names{"integer", "number", "flag", "text",  "point",
                                                     "color",   "rgb",    "file", "output"};
constexpr std::array<ParameterType, 9> named_types{
    ParameterType::integer, ParameterType::number, ParameterType::flag,
    ParameterType::text,    ParameterType::vector, ParameterType::color,
    ParameterType::rgb,     ParameterType::path,   ParameterType::path};

std::string option_text(lua_State* state, const char* name) {
  const int type = lua_getfield(state, options_place, name);
  if (type != LUA_TNIL && type != LUA_TSTRING) fail("the option {} must be a string", name);
  return type == LUA_TNIL ? "" : std::string(text_at(state, -1));
}

double option_number(lua_State* state, const char* name, double usual) {
  if (lua_getfield(state, options_place, name) == LUA_TNIL) return usual;
  const Parameter limit{name};
  const Value value = value_at(state, -1, limit);
  check_value(limit, value);
  return std::get<double>(value);
}

void require_known_options(lua_State* state) {
  constexpr std::array<std::string_view, 5> known{"min", "max", "help", "type", "choices"};
  for (lua_pushnil(state); lua_next(state, options_place) != 0; lua_pop(state, 1)) {
    if (lua_type(state, -2) != LUA_TSTRING || std::ranges::count(known, text_at(state, -2)) == 0)
      fail("a parameter's options are {}", list_of(known, "and"));
  }
}

ParameterType type_of_default(lua_State* state, const Parameter& parameter) {
  switch (lua_type(state, default_place)) {
    case LUA_TBOOLEAN:
      return ParameterType::flag;
    case LUA_TNUMBER: {
      const bool has_whole_range =
          std::floor(parameter.min) == parameter.min && std::floor(parameter.max) == parameter.max;
      return lua_isinteger(state, default_place) != 0 && has_whole_range ? ParameterType::integer
                                                                         : ParameterType::number;
    }
    case LUA_TSTRING:
      return ParameterType::text;
    case LUA_TTABLE:
      return ParameterType::vector;
    default:
      fail("the parameter {} needs a default, or the option type = \"file\"", parameter.name);
  }
}

std::string checked_parameter_name(std::string_view text) {
  std::string name = lower_case(text);
  const auto is_unfit = [](unsigned char letter) {
    return letter <= ' ' || letter == '=' || letter == '#' || letter == '"';
  };
  if (name.empty() || name.size() > 60 || std::ranges::any_of(name, is_unfit))
    fail("a parameter's name must be one word, not '{:.60}'", text);
  return name;
}

}  // namespace

Parameter Parameters::described(lua_State* state, std::string name) {
  require_known_options(state);
  Parameter parameter{.name = std::move(name),
                      .help = option_text(state, "help"),
                      .min = option_number(state, "min", -max_coordinate),
                      .max = option_number(state, "max", max_coordinate)};
  if (lua_getfield(state, options_place, "choices") == LUA_TTABLE) {
    for (lua_Integer i = 1; lua_rawgeti(state, -1, i) != LUA_TNIL; ++i, lua_pop(state, 1)) {
      if (lua_type(state, -1) != LUA_TSTRING ||
          lower_case(text_at(state, -1)) != text_at(state, -1))
        fail("choices must be strings in lower case");
      parameter.choices.emplace_back(choices_.emplace_back(text_at(state, -1)));
    }
  }
  if (const std::string type = option_text(state, "type"); !type.empty()) {
    const auto known = parse_name<std::size_t>(type_names, type);
    if (!known) fail("a parameter's type must be {}, not '{:.60}'", list_of(type_names), type);
    parameter.type = named_types[*known];
  } else {
    parameter.type =
        parameter.choices.empty() ? type_of_default(state, parameter) : ParameterType::choice;
  }
  if (parameter.type == ParameterType::color) {
    parameter.min = 0;
    parameter.max = max_colors;
  }
  return parameter;
}

Value Parameters::value_for(Parameter& parameter, Value usual, bool has_options) const {
  const auto given = given_.find(parameter.name);
  if (given == given_.end()) return usual;
  // Whoever wrote only `100` has hardly meant to rule out 2.5.
  if (parameter.type == ParameterType::integer && !has_options && !parse_integer(given->second) &&
      parse_number(given->second))
    parameter.type = ParameterType::number;
  try {
    return parse_value(parameter, given->second);
  } catch (const Error&) {
    if (unsuited_ == Unsuited::refused) throw;
    return usual;
  }
}

void Parameters::declare_file(Parameter parameter, FileUse use) {
  const std::string& name = declared_.emplace_back(std::move(parameter)).name;
  const auto given = given_.find(name);
  if (given == given_.end()) {
    throw FileNeeded(fmt::format("the script needs a file: give it --set {}=FILE", name), name,
                     use == FileUse::write);
  }
  values_.values[name] = given->second;
  files_.emplace(given->second, use);
}

int Parameters::declare(lua_State* state) {
  const std::string name = checked_parameter_name(text_at(state, 1));
  const bool has_options = !lua_isnoneornil(state, options_place);
  lua_settop(state, has_options ? options_place : default_place);
  if (!has_options) lua_newtable(state);
  luaL_checktype(state, options_place, LUA_TTABLE);
  if (!values_.has(name)) {
    constexpr std::size_t most_parameters = 200;
    if (declared_.size() == most_parameters)
      fail("a script has at most {}", counted(most_parameters, "parameter"));
    Parameter parameter = described(state, name);
    if (parameter.type == ParameterType::path) {
      if (!lua_isnil(state, default_place))
        fail("only the user can name a file, so it has no default");
      const bool is_output = lower_case(option_text(state, "type")) == "output";
      declare_file(std::move(parameter), is_output ? FileUse::write : FileUse::read);
    } else {
      Value usual = value_at(state, default_place, parameter);
      check_value(parameter, usual);
      parameter.fallback = typed_text(usual);
      values_.values[name] = value_for(parameter, std::move(usual), has_options);
      declared_.push_back(std::move(parameter));
    }
  }
  push_value(state, values_.at(name));
  return 1;
}

int Parameters::read(lua_State* state) const {
  const std::string file(text_at(state, 1));
  require_given(file, FileUse::read);
  push_text(state, read_file(file, max_lua_bytes));
  return 1;
}

void Parameters::require_given(const std::string& file, FileUse use) const {
  if (files_.contains({file, use})) return;
  fail(
      "a script can {} only a file that the user gives it, and not '{:.80}'; ask for one with "
      "ved.parameter(\"file\", nil, {{type = \"{}\"}})",
      use == FileUse::read ? "read" : "write", file, use == FileUse::read ? "file" : "output");
}

void Parameters::require_all_used(const Source& source) const {
  for (const auto& [name, text] : given_) {
    if (unsuited_ == Unsuited::dropped || values_.has(name)) continue;
    std::vector<std::string_view> names;
    for (const Parameter& parameter : declared_) names.emplace_back(parameter.name);
    fail("{} has no parameter '{:.60}'; it takes {}", source.name, name,
         names.empty() ? "none" : list_of(names, "and"));
  }
}

std::string typed_text(const Value& value) {
  const auto* text = std::get_if<std::string>(&value);
  return text != nullptr ? *text : value_text(value);
}

}  // namespace ved::lua
