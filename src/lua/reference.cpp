#include "ved/lua/reference.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "lua/assets.hpp"
#include "lua/code.hpp"
#include "ved/editor/command.hpp"

namespace ved::lua {
namespace {

/// In the notation of the language server.
std::string annotated_type(const Parameter& parameter) {
  switch (parameter.type) {
    case ParameterType::flag:
      return "boolean";
    case ParameterType::integer:
    case ParameterType::color:
      return "integer";
    case ParameterType::number:
    case ParameterType::length:
      return "number";
    case ParameterType::vector:
      return "Point";
    case ParameterType::factors:
    case ParameterType::sizes:
      return "number|Point";
    case ParameterType::choice:
      return fmt::format("\"{}\"", fmt::join(parameter.choices, "\"|\""));
    case ParameterType::path:
      return "File";
    case ParameterType::rgb:
      return "Rgb";
    case ParameterType::ids:
      return "integer[]";
    case ParameterType::edges:
      return "Edge[]";
    case ParameterType::points:
      return "Point[]";
    default:
      return "string";
  }
}

std::string default_in_lua(const Parameter& parameter, const std::string& typed) {
  if (parameter.type == ParameterType::flag)
    return std::get<bool>(parse_value(parameter, typed)) ? "true" : "false";
  const Value value = parse_value(parameter, typed);
  if (parse_number(typed) && !std::holds_alternative<std::string>(value) &&
      !std::holds_alternative<Rgb>(value))
    return typed;
  if (std::holds_alternative<Vec3>(value))
    return fmt::format("{{{}}}", fmt::join(split(typed, ','), ", "));
  return '"' + typed + '"';
}

std::string explained(const Parameter& parameter) {
  if (parameter.fallback)
    return fmt::format("{} Default: `{}`.", parameter.help,
                       default_in_lua(parameter, *parameter.fallback));
  return parameter.help + (parameter.required() ? " Required." : "");
}

/// Whether other commands are its fields, as `color.use` is of `color`.
bool has_members(const Command& command) {
  return std::ranges::any_of(script_commands(), [&](const Command& other) {
    return other.id.starts_with(command.id + '.');
  });
}

std::string definition_of(const Command& command) {
  const std::string name = "ved." + lua_name(command.id);
  std::string text;
  std::string argument;
  if (!command.parameters.empty()) {
    text = fmt::format("\n---@class {}.Values\n", name);
    for (const Parameter& parameter : command.parameters) {
      text += fmt::format("---@field {}{} {} # {}\n", lua_name(parameter.name),
                          parameter.required() ? "" : "?", annotated_type(parameter),
                          explained(parameter));
    }
    argument = std::ranges::any_of(command.parameters, &Parameter::required) ? "values" : "values?";
  }
  text += fmt::format("\n---{}\n", command.help);
  if (has_members(command)) {
    const std::string typed = argument.empty() ? "" : fmt::format("{}: {}.Values", argument, name);
    return text + fmt::format("---@class {0}\n---@overload fun({1})\n{0} = {{}}\n", name, typed);
  }
  if (!argument.empty()) text += fmt::format("---@param {} {}.Values\n", argument, name);
  return text + fmt::format("function {}({}) end\n", name, argument.empty() ? "" : "values");
}

}  // namespace

std::string reference_page() {
  std::string page =
      "# Commands in Lua\n\n"
      "Every command, as the function that a script calls. [Lua](lua.md) explains the types and\n"
      "the other functions. This page is made by `ved commands --lua --markdown`.\n\n"
      "## Functions\n";
  for (const Command& command : script_commands()) {
    page += fmt::format("\n### `ved.{}`\n\n{}\n{}", lua_name(command.id), command.help,
                        command.parameters.empty() ? "" : "\n");
    for (const Parameter& parameter : command.parameters) {
      page += fmt::format("- `{}: {}`. {}\n", lua_name(parameter.name), annotated_type(parameter),
                          explained(parameter));
    }
  }
  return page;
}

std::string definitions() {
  std::string text(lua_library_file("library.d.lua"));
  std::set<std::string_view> families{"add"};
  std::string members;
  for (const Command& command : script_commands()) {
    if (has_members(command)) families.insert(command.id);
    (has_members(command) ? text : members) += definition_of(command);
  }
  for (const Command& command : script_commands()) {
    const std::string_view family = split(command.id, '.')[0];
    if (family != command.id && families.insert(family).second)
      text += fmt::format("\nved.{} = {{}}\n", lua_name(family));
  }
  return text + members;
}

}  // namespace ved::lua
