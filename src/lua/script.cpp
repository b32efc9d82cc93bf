#include "ved/lua/script.hpp"

#include <algorithm>

#include "lua/script_run.hpp"

namespace ved::lua {
namespace {

std::string example_name(const Source& source) { return Path(source.name).stem().string(); }

Source source_named_in(const Arguments& args) {
  if (int{args.has("file")} + int{args.has("example")} + int{args.has("code")} != 1)
    fail("lua needs one of file=, example= and code=");
  if (args.has("file")) return read_source(args.text("file"));
  if (args.has("code")) {
    // The value of an expression is shown.
    const std::string& code = args.text("code");
    const bool is_expression = compiles("return " + code) && compiles("(" + code + "\n)()");
    return {"lua", is_expression ? "ved.show(" + code + "\n)" : code};
  }
  std::string names;
  for (const Source& example : examples()) {
    if (example_name(example) == args.text("example")) return example;
    if (!example.is_exporter()) names += (names.empty() ? "" : ", ") + example_name(example);
  }
  fail("there is no example '{:.60}'; there are {}", args.text("example"), names);
}

void run_lua_command(Edit& edit) {
  Parameters parameters(parse_typed_values(edit.args.has("set") ? edit.args.text("set") : ""),
                        Unsuited::refused);
  run_on_workspace(source_named_in(edit.args), parameters, {}, edit);
}

}  // namespace

Script::Script(Source source, Printer print)
    : source_(std::move(source)),
      print_(std::move(print)),
      command_{.id = source_.name,
               .label = source_.label(),
               .help = source_.summary(),
               .menu = "Scripts",
               .traits = {.is_script = true}} {
  command_.written_as = [this](const Arguments& args) { return as_lua_command(args); };
  command_.edit = [this](Edit& edit) {
    Parameters parameters(changed_values(edit.args), Unsuited::dropped);
    run_on_workspace(source_, parameters, print_, edit);
  };
}

Script::~Script() = default;

Outcome Script::first_run(const Workspace& work, const TypedValues& given, Unsuited unsuited,
                          Progress* progress) {
  declared_ = std::make_unique<Parameters>(given, unsuited);
  Outcome outcome{Invocation(command_), work};
  Edit edit{outcome.work, outcome.invocation.args, outcome.notes, progress};
  try {
    run_on_workspace(source_, *declared_, print_, edit);
  } catch (const Error&) {
    command_.parameters = declared_->declared();
    throw;
  }
  command_.parameters = declared_->declared();
  outcome.invocation = first_invocation();
  return outcome;
}

Invocation Script::first_invocation() const {
  Invocation invocation(command_);
  invocation.args = declared_->values();
  return invocation;
}

TypedValues Script::changed_values(const Arguments& args) const {
  TypedValues changed;
  for (const Parameter& parameter : command_.parameters) {
    if (!args.has(parameter.name)) continue;
    std::string text = typed_text(args.at(parameter.name));
    if (text != parameter.fallback) changed[parameter.name] = std::move(text);
  }
  return changed;
}

Invocation Script::as_lua_command(const Arguments& args) const {
  Invocation plain = source_.file.empty()
                         ? Invocation(lua_command()).with("example", example_name(source_))
                         : Invocation(lua_command()).with("file", source_.file.string());
  std::string set;
  for (const auto& [name, text] : changed_values(args))
    set += fmt::format("{}{}={}", set.empty() ? "" : " ", name, value_text(args.at(name)));
  if (!set.empty()) plain.args.values["set"] = set;
  return plain;
}

const Command& lua_command() {
  const auto optional = [](const char* name, ParameterType type, const char* help) {
    return Parameter{.name = name, .type = type, .help = help, .optional = true};
  };
  static const Command command{
      .id = "lua",
      .label = "Lua",
      .help = "Runs Lua as one edit.",
      .parameters = {optional("file", ParameterType::path, "A script."),
                     optional("example", ParameterType::text, "A built-in script, such as gear."),
                     optional("code", ParameterType::text, "The Lua itself."),
                     optional("set", ParameterType::text,
                              "Values for its parameters, such as \"teeth=9 bore=40\".")},
      .traits = {.is_script = true},
      .edit = run_lua_command};
  return command;
}

std::optional<Invocation> as_lua_line(std::string_view line, const CommandList& known) {
  const std::string code(trim(line));
  const std::string word = lower_case(code.substr(0, code.find_first_of(" \t")));
  const auto is_named = [&](const Command& command) { return command.id == word; };
  if (code.empty() || code[0] == '#' || std::ranges::any_of(known, is_named)) return std::nullopt;
  // A lone word is a misspelled command, though it would pass for a variable.
  const bool is_lone_word = code.find_first_not_of("abcdefghijklmnopqrstuvwxyz.-") == code.npos;
  const bool is_lua = code.find_first_of("({") != code.npos || code.starts_with("ved.") ||
                      (!is_lone_word && (compiles(code) || compiles("return " + code)));
  return is_lua ? std::optional(Invocation(lua_command()).with("code", code)) : std::nullopt;
}

}  // namespace ved::lua
