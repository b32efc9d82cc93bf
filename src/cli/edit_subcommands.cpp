#include <nlohmann/json.hpp>

#include "cli/lua_options.hpp"
#include "cli/model_files.hpp"
#include "ved/cli/subcommand.hpp"
#include "ved/editor/editor.hpp"
#include "ved/editor/script.hpp"
#include "ved/lua/reference.hpp"

namespace ved::cli {
namespace {

/// Commands, and what to call them in messages.
struct Script {
  std::string name;
  std::string text;
  bool is_file = false;

  /// A -c option of one line needs no line number.
  std::string located(std::string_view message) const {
    constexpr std::string_view first_line = "line 1: ";
    if (!is_file && text.find('\n') == std::string::npos && message.starts_with(first_line)) {
      message.remove_prefix(first_line.size());
    }
    return std::string(message);
  }
};

std::string read_standard_input() {
  std::string text;
  std::array<char, 1 << 16> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), stdin)) {
    text.append(block.data(), count);
    if (text.size() > max_script_bytes)
      fail("standard input: a script has at most {}", counted(max_script_bytes, "byte"));
  }
  if (std::ferror(stdin) != 0) fail("standard input: cannot read it");
  return text;
}

std::vector<Script> scripts_of(const Given& given) {
  std::vector<Script> scripts;
  for (const std::string& command : given.all("--command")) {
    scripts.push_back(
        {fmt::format("command {} ({:.60})", scripts.size() + 1, split(command, '\n').front()),
         command});
  }
  if (const auto file = given.text("--script"); file == "-") {
    scripts.push_back({"standard input", read_standard_input(), true});
  } else if (file && !lua::is_lua_file(*file)) {
    scripts.push_back({*file, read_file(*file, max_script_bytes), true});
  }
  return scripts;
}

void run_on(Editor& editor, const Script& script, const CommandList& commands) {
  Notes notes;
  try {
    with_progress(script.name, [&](Progress& progress) {
      notes = run_script(editor, script.text, &progress, commands);
    });
  } catch (const Error& error) {
    fail("{}: {}", script.name, script.located(error.what()));
  }
  for (std::string& note : notes) note = script.located(note);
  print_notes(script.name, notes);
}

void run_lua_on(Editor& editor, lua::Script& script, const TypedValues& values) {
  Notes notes;
  with_progress(script.source().name, [&](Progress& progress) {
    notes =
        editor.accept(script.first_run(editor.work(), values, lua::Unsuited::refused, &progress));
  });
  print_notes(script.source().name, notes);
}

std::vector<Path> files_named_in(const std::vector<Invocation>& log) {
  std::vector<Path> files;
  for (const auto& [command, args] : log) {
    for (const Parameter& parameter : command->parameters) {
      if (parameter.type == ParameterType::path && args.has(parameter.name))
        files.emplace_back(args.text(parameter.name));
    }
  }
  return files;
}

ExitStatus run_edit(const Given& given, const CommandList& commands) {
  const ModelWriter writer(given, "--output");
  const std::vector<Script> scripts = scripts_of(given);
  std::optional<lua::Script> in_lua;
  if (const auto file = given.text("--script"); file && lua::is_lua_file(*file))
    in_lua.emplace(lua::read_source(*file), terminal_printer(given));
  const TypedValues values = given_values(given, in_lua.has_value());
  Loaded loaded = given.has("IN") ? read_model(given, "IN") : Loaded();
  Editor editor(std::move(loaded.scene));
  editor.set_folder(Path(given.text("IN").value_or("")).parent_path());
  for (const Script& script : scripts) run_on(editor, script, commands);
  if (in_lua) run_lua_on(editor, *in_lua, values);
  writer.write(editor.scene(), loaded, files_named_in(editor.log()));
  return ExitStatus::done;
}

struct TypeWords {
  std::string_view name;
  std::string_view placeholder;
};

/// In the order of ParameterType.
constexpr std::array<TypeWords, 16> type_words{{{"flag", "yes|no"},
                                                {"integer", "N"},
                                                {"number", "F"},
                                                {"length", "F"},
                                                {"vector", "X,Y,Z"},
                                                {"factors", "F|X,Y,Z"},
                                                {"sizes", "F|X,Y,Z"},
                                                {"color", "N"},
                                                {"choice", ""},
                                                {"choices", ""},
                                                {"text", "TEXT"},
                                                {"path", "FILE"},
                                                {"rgb", "RRGGBB"},
                                                {"ids", "N,N..N"},
                                                {"edges", "A-B,A-B"},
                                                {"points", "X,Y,Z/X,Y,Z"}}};

const TypeWords& words_for(const Parameter& parameter) {
  return type_words.at(static_cast<std::size_t>(parameter.type));
}

/// "size=F", "axis=x|y|z".
std::string usage_of(const Parameter& parameter) {
  std::string values(words_for(parameter).placeholder);
  for (const std::string_view choice : parameter.choices)
    values += (values.empty() ? "" : "|") + std::string(choice);
  return parameter.name + '=' + values;
}

std::string explanation_of(const Parameter& parameter) {
  if (parameter.fallback)
    return fmt::format("{} Default: {}.", parameter.help, *parameter.fallback);
  return parameter.help + (parameter.required() ? " Required." : "");
}

std::string keys_of(const Command& command) {
  const std::vector<std::string_view> keys(command.keys.begin(), command.keys.end());
  return list_of(keys);
}

void print_plain(const Command& command) {
  fmt::print("{}{}{}\n    {}\n", command.id,
             command.keys.empty() ? "" : "  [" + keys_of(command) + "]",
             command.in_window ? "  (window only)" : "", command.help);
  for (const Parameter& parameter : command.parameters) {
    fmt::print("      {:<20} {}\n", usage_of(parameter), explanation_of(parameter));
  }
}

void print_markdown(const Command& command) {
  std::string facts;
  if (!command.menu.empty()) facts += fmt::format(" Menu: {}.", command.menu);
  if (!command.keys.empty()) facts += fmt::format(" Key: {}.", keys_of(command));
  fmt::print("\n### `{}`\n\n{}{}\n{}", command.id, command.help, facts,
             command.parameters.empty() ? "" : "\n");
  for (const Parameter& parameter : command.parameters) {
    fmt::print("- `{}`: {}\n", usage_of(parameter), explanation_of(parameter));
  }
}

void print_reference() {
  fmt::print(
      "# Command reference\n\n"
      "Every command that a script or the console can run. [Scripts](scripts.md) explains the\n"
      "language. This page is made by `ved commands --markdown > docs/commands.md`.\n\n## "
      "Commands\n");
  for (const Command& command : script_commands()) print_markdown(command);
}

nlohmann::ordered_json json_of(const Parameter& parameter) {
  nlohmann::ordered_json record{{"name", parameter.name},
                                {"type", words_for(parameter).name},
                                {"help", parameter.help},
                                {"required", parameter.required()}};
  if (parameter.fallback) record["default"] = *parameter.fallback;
  if (!parameter.choices.empty()) record["choices"] = parameter.choices;
  if (parameter.min > -max_coordinate) record["min"] = parameter.min;
  if (parameter.max < max_coordinate) record["max"] = parameter.max;
  return record;
}

void print_commands_json(const CommandList& commands) {
  auto records = nlohmann::ordered_json::array();
  for (const Command& command : commands) {
    auto parameters = nlohmann::ordered_json::array();
    for (const Parameter& parameter : command.parameters) parameters.push_back(json_of(parameter));
    records.push_back({{"id", command.id},
                       {"label", command.label},
                       {"help", command.help},
                       {"menu", command.menu},
                       {"keys", command.keys},
                       {"scriptable", !command.in_window},
                       {"parameters", parameters}});
  }
  fmt::print("{}\n", records.dump(2));
}

ExitStatus run_commands(const Given& given, const CommandList& commands) {
  if (given.has("--lua")) {
    fmt::print("{}", given.has("--markdown") ? lua::reference_page() : lua::definitions());
  } else if (given.has("--json")) {
    print_commands_json(commands);
  } else if (given.has("--markdown")) {
    print_reference();
  } else {
    for (const Command& command : commands) print_plain(command);
  }
  return ExitStatus::done;
}

}  // namespace

void add_edit_subcommands(Subcommands& table, const CommandList& commands) {
  table.push_back(
      {"edit", "Run commands on a model, or on an empty document",
       with_save_options(
           {{"IN", "", "The model to start from"},
            {"-o,--output", "OUT",
             "Where to save the result; it may be IN, or - for standard output", Occurs::required},
            {"-c,--command", "COMMAND", "A command, such as 'add.cube size=400'", Occurs::repeated},
            {"--script", "FILE",
             "A file of commands, one per line, or a .lua script, run after those of -c; - is "
             "standard input"},
            set_option("script")}),
       [&](const Given& given) { return run_edit(given, commands); }});
  table.push_back(
      {"commands",
       "List every command with its parameters and keys",
       {{"--json", "", "Print JSON"},
        {"--markdown", "", "Print the reference page"},
        {"--lua", "", "Print Lua definitions for editors, or with --markdown their page"}},
       [&](const Given& given) { return run_commands(given, commands); }});
}

}  // namespace ved::cli
