#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ved/base/parameter.hpp"
#include "ved/base/progress.hpp"
#include "ved/base/text.hpp"
#include "ved/editor/command.hpp"

namespace ved::cli {

/// Wrong usage, as opposed to bad input: exit status 2.
class UsageError : public Error {
 public:
  using Error::Error;
};

enum class Occurs { optional, required, repeated };

/// A Parameter on the command line. Its name is "--size", or "FILE" for a positional argument.
struct Option : Parameter {
  /// Text, or a flag without a `value_word`. `names` may start with a short one: "-o,--output".
  Option(std::string_view names, std::string value_word, std::string what,
         Occurs how_often = Occurs::optional);

  Option taking(ParameterType kind, double least = -max_coordinate,
                double most = max_coordinate) &&;
  Option one_of(std::span<const std::string_view> names) &&;

  std::string spellings;
  std::string value;  ///< What to call it in the help.
  Occurs occurs;
};

/// The options that the user gave, under their names.
struct Given {
  std::map<std::string, std::vector<Value>, std::less<>> values;

  bool has(std::string_view name) const { return values.contains(name); }
  std::vector<std::string> all(std::string_view name) const;

  template <class Type>
  std::optional<Type> get(std::string_view name) const {
    return has(name) ? std::optional(std::get<Type>(values.find(name)->second.back()))
                     : std::nullopt;
  }
  std::optional<std::string> text(std::string_view name) const { return get<std::string>(name); }

  template <class Enum>
  std::optional<Enum> choice(std::string_view name, std::span<const std::string_view> names) const {
    return parse_name<Enum>(names, text(name).value_or(""));
  }

  /// For text of a form of its own. Throws the UsageError "NAME must be EXPECTED, not 'VALUE'".
  [[noreturn]] void refuse(std::string_view name, std::string_view expected) const;
};

enum class ExitStatus { done = 0, failed = 1, wrong_usage = 2 };

/// The help, the man page and the shell completion all come from these records.
struct Subcommand {
  std::string name;
  std::string help;
  std::vector<Option> options;
  std::function<ExitStatus(const Given&)> run;  ///< A thrown Error is printed, and fails the run.
};

using Subcommands = std::vector<Subcommand>;

void add_file_subcommands(Subcommands& table);
void add_render_subcommands(Subcommands& table);
void add_edit_subcommands(Subcommands& table, const CommandList& commands);
void add_engine_subcommands(Subcommands& table);
void add_starter_subcommand(Subcommands& table);
void add_thumbnail_subcommand(Subcommands& table);

/// `commands` are those that `ved commands` lists, which may include the window's.
Subcommands all_subcommands(const CommandList& commands);

/// Prints "ved: SUBJECT: note" lines to standard error.
void print_notes(std::string_view subject, const Notes& notes);

/// Runs `work`. If it takes over a second and standard error is a terminal, shows how far it is.
void with_progress(std::string_view label, const std::function<void(Progress&)>& work);

}  // namespace ved::cli
