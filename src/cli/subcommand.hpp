#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ved/model/progress.hpp"
#include "ved/model/text.hpp"

namespace ved::cli {

/// Wrong usage, as opposed to bad input: exit status 2.
class UsageError : public Error {
 public:
  using Error::Error;
};

enum class Occurs { optional, required, repeated };

struct Option {
  std::string name;   ///< "--size", "-o,--output", or "FILE" for a positional argument.
  std::string value;  ///< What to call its value in the help. Empty for a flag or a positional.
  std::string help;
  Occurs occurs = Occurs::optional;
};

/// The options that the user gave, under their last name ("--output", "FILE").
/// The typed readers throw a UsageError that names the option.
struct Given {
  std::map<std::string, std::vector<std::string>, std::less<>> values;

  bool has(std::string_view name) const { return values.contains(name); }
  std::vector<std::string> all(std::string_view name) const;
  std::optional<std::string> text(std::string_view name) const;
  std::optional<double> number(std::string_view name, double min, double max) const;
  std::optional<int> integer(std::string_view name, int min, int max) const;
  std::optional<Vec3> vector(std::string_view name) const;

  template <class Enum>
  std::optional<Enum> choice(std::string_view name, std::span<const std::string_view> names) const {
    if (!has(name)) return std::nullopt;
    const auto chosen = parse_name<Enum>(names, *text(name));
    if (!chosen) refuse(name, list_of(names));
    return chosen;
  }

  /// Throws "NAME must be EXPECTED, not 'VALUE'".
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
void add_edit_subcommands(Subcommands& table);
void add_engine_subcommands(Subcommands& table);
void add_thumbnail_subcommand(Subcommands& table);
Subcommands all_subcommands();

/// Prints "ved: SUBJECT: note" lines to standard error.
void print_notes(std::string_view subject, const Notes& notes);

/// Runs `work`. If it takes over a second and standard error is a terminal, shows how far it is.
void with_progress(std::string_view label, const std::function<void(Progress&)>& work);

}  // namespace ved::cli
