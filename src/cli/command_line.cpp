#include "ved/cli/command_line.hpp"

#include <CLI/CLI.hpp>
#include <cstdio>
#include <cstring>

namespace ved::cli {
namespace {

void declare(CLI::App& app, const Option& option) {
  const bool positional = !option.name.starts_with('-');
  if (!positional && option.value.empty()) {
    app.add_flag(option.spellings)->description(option.help);
    return;
  }
  CLI::Option* added =
      app.add_option(option.spellings)->description(option.help)->type_name(option.value);
  added->required(option.occurs == Occurs::required);
  if (option.occurs == Occurs::repeated) added->take_all();
  if (option.occurs == Occurs::repeated && added->get_positional()) added->allow_extra_args();
}

Given collect(const CLI::App& app, const Subcommand& subcommand) {
  Given given;
  for (const Option& option : subcommand.options) {
    try {
      for (const std::string& text : app.get_option(option.name)->results())
        given.values[option.name].push_back(parse_value(option, text));
    } catch (const Error& error) {
      throw UsageError(error.what());
    }
  }
  return given;
}

ExitStatus dispatch(int argc, const char* const* argv, const WindowSide& window) {
  CLI::App app(
      "An editor for flat-shaded polygon objects. Without a subcommand, it opens the window.",
      "ved");
  app.set_version_flag("--version", "ved " VED_VERSION);
  app.allow_windows_style_options(false);  // /models/a.ved is a file there too.
  app.require_subcommand(0, 1);
  std::string file;
  app.add_option("FILE", file, "The model to edit; it need not exist yet")->type_name("");
  const Subcommands table = all_subcommands(window.commands);
  for (const Subcommand& subcommand : table) {
    CLI::App* parser = app.add_subcommand(subcommand.name, subcommand.help);
    for (const Option& option : subcommand.options) declare(*parser, option);
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return ExitStatus::done;
  } catch (const CLI::ParseError& error) {
    if (file.empty() || Path(file).has_extension()) throw UsageError(error.what());
  }
  if (!file.empty() && !Path(file).has_extension()) {
    throw UsageError(
        fmt::format("'{}' is neither a subcommand nor a file name with an extension", file));
  }
  for (const Subcommand& subcommand : table) {
    const CLI::App* parser = app.get_subcommand(subcommand.name);
    if (!parser->parsed()) continue;
    if (!file.empty())
      throw UsageError(fmt::format("'{}' must come before '{}'", subcommand.name, file));
    return subcommand.run(collect(*parser, subcommand));
  }
  window.open(file.empty() ? std::nullopt : std::optional<Path>(file));
  return ExitStatus::done;
}

}  // namespace

ExitStatus run_command_line(int argc, const char* const* argv, const WindowSide& window) {
  try {
    const ExitStatus status = dispatch(argc, argv, window);
    if (std::fflush(stdout) != 0) fail("cannot write the output: {}", std::strerror(errno));
    return status;
  } catch (const UsageError& error) {
    fmt::print(stderr, "ved: {}\nRun 'ved --help' for usage.\n", error.what());
    return ExitStatus::wrong_usage;
  } catch (const std::bad_alloc&) {
    fmt::print(stderr, "ved: out of memory\n");
  } catch (const std::exception& error) {
    fmt::print(stderr, "ved: {}\n", error.what());
  }
  return ExitStatus::failed;
}

}  // namespace ved::cli
